"""The package's version. The build, the npm package and the record all take it from here."""

VERSION = "0.2.0"
