preset: review
cases:
  - name: the author reads the review
    input: Add a dark theme.
    play:
      author: [{ exit: 0 }, { exit: 0 }]
      review: [{ status: changes, document: The contrast is too low. }, approve]
    expect:
      path: [author, review, author, review, done]
      status: ok
      prompts: { author: [Add a dark theme., The contrast is too low.] }
