"""How often gazepen is right, on human recordings and on simulated people."""
