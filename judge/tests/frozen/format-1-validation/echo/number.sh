read n && [ "$n" -ge 0 ] && ! read more
