"""The calibration of the pen, in which the predictor learns one person's hand and eyes."""
