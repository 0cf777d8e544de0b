"""`noisefloor gate`, with the commands that it runs and the files that it keeps."""
