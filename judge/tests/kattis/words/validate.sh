#!/usr/bin/env bash
[[ $(tr '\0\n' '?$') =~ ^[a-z]+\ [a-z]+\$$ ]]
