functions: |
  def step():
      return 1
