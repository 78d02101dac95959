"""An import path that the manual of release 0.2 shows. The code is in `gazepen.engine.pen`."""
