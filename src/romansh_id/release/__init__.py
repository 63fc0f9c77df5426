"""The release kit: cards, pictures, experiments and publishing."""
