name: CI

on:
  push:
    branches: [main]
  pull_request:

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
