"""Fine-tuning a pretrained transformers encoder, to see whether it beats the SVM."""

import tempfile
from pathlib import Path
from typing import Any

import pandas as pd
from datasets import Dataset

from romansh_id.errors import InputError, needs_extra
from romansh_id.kit.training.recipe import FineTuning

with needs_extra("encoder"):
    import accelerate  # noqa: F401  (transformers imports without it and torch, and fails later)
    import transformers

_BATCH = 32
_MOST_TOKENS = 128


def fine_tune(
    rows: pd.DataFrame, validation: pd.DataFrame, settings: FineTuning, folder: Path
) -> None:
    """Save the model of the epoch that is best on `validation`. A GPU is used if there is one."""
    labels = sorted({*rows.label, *validation.label})
    transformers.set_seed(0)
    transformers.logging.set_verbosity_error()  # it would warn that the new head is untrained
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(settings.encoder)
        model = transformers.AutoModelForSequenceClassification.from_pretrained(
            settings.encoder, id2label=dict(enumerate(labels)), ignore_mismatched_sizes=True
        )
    except (OSError, ValueError) as error:
        raise InputError(f"could not load the encoder {settings.encoder}: {error}") from error

    def encoded(table: pd.DataFrame) -> Dataset:
        tokens = tokenizer(table.text.tolist(), truncation=True, max_length=_MOST_TOKENS)
        return Dataset.from_dict({**tokens, "label": [labels.index(x) for x in table.label]})

    with tempfile.TemporaryDirectory() as checkpoints:
        arguments = transformers.TrainingArguments(
            checkpoints,
            num_train_epochs=settings.epochs,
            learning_rate=settings.learning_rate,
            warmup_steps=0.06,  # as a share of all steps
            per_device_train_batch_size=_BATCH,
            train_sampling_strategy="group_by_length",
            dataloader_pin_memory=False,
            eval_strategy="epoch",
            save_strategy="best",
            save_only_model=True,
            save_total_limit=1,
            metric_for_best_model="accuracy",
            load_best_model_at_end=True,
            disable_tqdm=False,
        )
        trainer = transformers.Trainer(
            model,
            arguments,
            train_dataset=encoded(rows),
            eval_dataset=encoded(validation),
            processing_class=tokenizer,
            compute_metrics=_accuracy,
        )
        trainer.train()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def _accuracy(answers: Any) -> dict[str, float]:
    return {"accuracy": float((answers.predictions.argmax(axis=1) == answers.label_ids).mean())}
