"""The guided lesson, in which the predictor learns one person's hand and eyes."""
