"""The command `noisefloor`. Each file does the job of its namesake in cli/, the Node program."""
