# The build writes _version.py, with the version in package.json.
__version__: str
