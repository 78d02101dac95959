"""What the commands share: options, progress and plain-words output."""
