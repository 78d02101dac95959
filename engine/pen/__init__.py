"""The pen: what a stroke can mean, how that is predicted, and the reader that hosts call."""
