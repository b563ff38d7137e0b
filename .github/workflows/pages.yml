# Puts the site on GitHub Pages, once Settings > Pages > Source is "GitHub Actions". Until then it does nothing.
# The repository variables INKLING_MODEL (a model file in the repository) and INKLING_TITLE are optional.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages

jobs:
  settings:
    runs-on: ubuntu-latest
    permissions:
      pages: read
    outputs:
      source: ${{ steps.ask.outputs.source }}
    steps:
      - name: Ask whether Pages is turned on
        id: ask
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          source=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .build_type) || source=off
          echo "source=$source" >> "$GITHUB_OUTPUT"

  publish:
    needs: settings
    if: needs.settings.outputs.source == 'workflow'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make build
      - name: Write the site
        env:
          MODEL: ${{ vars.INKLING_MODEL || 'starter' }}
          TITLE: ${{ vars.INKLING_TITLE }}
        run: bin/inkling site build/pages --model="$MODEL" --title="$TITLE"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/pages
      - id: deploy
        uses: actions/deploy-pages@v4
