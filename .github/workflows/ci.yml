name: CI

on:
  push:
    branches: [main]
  pull_request:
  # Libraries change when this project does not.
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install git
        run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Test and lint
        run: |
          git config --global --add safe.directory "$PWD"
          .ci/run
      - name: Write the gallery
        run: build/test/bin/anima gallery -o out/gallery
      - uses: actions/upload-artifact@v4
        with:
          name: gallery
          path: out/gallery

  current:
    name: Newest libraries
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install git
        run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates bzip2
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ./dev current

  publish:
    if: github.event_name == 'push' && github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: gallery
          path: gallery
      - uses: actions/upload-pages-artifact@v3
        with:
          path: gallery
      - id: deploy
        uses: actions/deploy-pages@v4
