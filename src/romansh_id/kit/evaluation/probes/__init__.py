"""What accuracy does not show. A probe is rows with known answers, and what is measured on them."""
