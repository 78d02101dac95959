"""What a stroke means: predictors, the decision rule and the personal profile."""
