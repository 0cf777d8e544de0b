#!/bin/sh
# Stands in for an evaluation. It passes, by exiting with 0, in all but every 25th run.
[ $((NOISEFLOOR_RUN % 25)) -ne 0 ]
