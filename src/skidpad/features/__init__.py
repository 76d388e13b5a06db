"""One folder for each feature, with its command, options, logic and report sections."""
