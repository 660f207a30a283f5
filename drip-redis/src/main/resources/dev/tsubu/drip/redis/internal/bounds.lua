return { last, horizon }
