"""The version of this release. The package's metadata takes it from here."""

VERSION = "1.2.0"
