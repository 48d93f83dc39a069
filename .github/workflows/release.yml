# Builds the downloads. Pushing a tag such as v1.2.0 attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, name: windows-x64 }
          - { runner: macos-latest, target: aarch64-apple-darwin, name: macos-apple-silicon }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, name: macos-intel }
          # An older system, so that the download runs on older C libraries too.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, name: linux-x64 }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu, name: linux-arm64 }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      PACKAGE: pinfall-${{ matrix.name }}
      # Windows then needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: cargo +stable build --release --locked --target "$TARGET"
      - name: Run the demo
        run: '"target/$TARGET/release/pinfall" demo'
      - name: Pack
        run: |
          mkdir "$PACKAGE" dist
          cp -R README.md LICENSE-* docs "$PACKAGE"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/pinfall.exe" "$PACKAGE"
            7z a "dist/$PACKAGE.zip" "$PACKAGE"
          else
            cp "target/$TARGET/release/pinfall" "$PACKAGE"
            tar -czf "dist/$PACKAGE.tar.gz" "$PACKAGE"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.PACKAGE }}
          path: dist/*

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum pinfall-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes pinfall-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
