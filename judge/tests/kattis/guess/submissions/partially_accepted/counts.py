for guess in range(1, 41):
    print(guess, flush=True)
    if input() == "correct":
        break
