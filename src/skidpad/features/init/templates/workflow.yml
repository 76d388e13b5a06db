name: Skidpad
on: [push, pull_request]
permissions:
  contents: read

jobs:
  skidpad:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # This file must list Skidpad, by its git URL, and whatever your agent needs.
      - run: pip install -r requirements.txt
      - name: Run the scenarios
        # Give your agent its key here, for example:
        # env:
        #   OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: COMMAND
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: skidpad-run
          path: skidpad-runs
