"""The data model: the stored events, and the state built from them. It knows no game, database or
parser.
"""
