"""What accuracy does not show. A probe takes a model and labelled rows, from any split."""
