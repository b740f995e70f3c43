"""The internal read models on which the GM's and players' views rely. They include secrets."""
