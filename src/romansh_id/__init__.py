"""Tells which written variety of Romansh a text is in, or that it is not Romansh."""

from romansh_id.errors import InputError
from romansh_id.explanation import Evidence, Explanation
from romansh_id.identifier import Identifier, identify, identify_many
from romansh_id.prediction import Prediction, Predictions
from romansh_id.report import VarietyReport, variety_report
from romansh_id.segmentation import Span
from romansh_id.strays import Stray

__version__ = "0.3.0"
__all__ = [
    "Evidence",
    "Explanation",
    "Identifier",
    "InputError",
    "Prediction",
    "Predictions",
    "Span",
    "Stray",
    "VarietyReport",
    "identify",
    "identify_many",
    "variety_report",
]
