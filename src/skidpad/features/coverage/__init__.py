"""Which tools, hazards and workflows some scenarios test, and which they leave out."""
