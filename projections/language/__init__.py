"""The wording of everything shown: message catalogues, sentence builders and layout blocks."""
