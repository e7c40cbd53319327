#!/usr/bin/env bash
# BAPCtools gives no arguments for the cases that it makes from the sample. Only a secret case needs them.
letters=${1:-a-w}
[[ $(tr '\0\n' '?$') =~ ^[$letters]+\ [$letters]+\$$ ]]
