"""The stroke features of Çığ & Sezgin (2015)."""
