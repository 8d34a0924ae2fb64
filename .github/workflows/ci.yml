name: Test and release

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      # In CI the tests of third-party sheets and schemas fail without them. The secret is the address of a .tar.gz.
      - if: runner.os == 'Linux'
        name: Fetch the test data
        env:
          TEST_DATA_URL: ${{ secrets.TEST_DATA_URL }}
        run: |
          mkdir "$RUNNER_TEMP/data"
          if [ -n "$TEST_DATA_URL" ]; then
            curl -fsSL "$TEST_DATA_URL" | tar -xz -C "$RUNNER_TEMP/data"
            echo "BIONABIO_TEST_DATA=$RUNNER_TEMP/data" >> "$GITHUB_ENV"
          fi
      # Root installs the system packages and the .deb under test, and mounts the small disk that some tests fill.
      - if: runner.os == 'Linux'
        run: sudo --preserve-env=CI,BIONABIO_TEST_DATA env "PATH=$PATH" npm test
      # It fetches the Windows Node that the release tests run under Wine.
      - if: runner.os == 'Linux' && startsWith(github.ref, 'refs/tags/v')
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - if: runner.os == 'Linux' && startsWith(github.ref, 'refs/tags/v')
        run: sudo --preserve-env=CI env "PATH=$PATH" npm run test:release
      # The rest of the suite needs Linux tools: PostgreSQL from Debian, mount namespaces, secret-tool, xdotool.
      - if: runner.os == 'macOS'
        shell: bash
        run: |
          npm run typecheck
          npm run vitest -- --project api-sqlite tests/api/access tests/api/database
          npm run e2e -- backups deposit

  windows:
    uses: ./.github/workflows/windows.yml

  package:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, windows]
    strategy:
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - name: The tag names the version in package.json
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgtk-3-0t64 libnss3 libasound2t64 libgbm1 libsecret-1-0
      - name: Make the installers
        env:
          BIONABIO_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
          BIONABIO_MAINTAINER: ${{ vars.MAINTAINER }}
          BIONABIO_PUBLISHER_NAME: ${{ vars.WINDOWS_PUBLISHER_NAME }}
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE || runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE_PASSWORD || secrets.WINDOWS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          # electron-builder reads an empty CSC_LINK as a path.
          if [ -z "$CSC_LINK" ]; then unset CSC_LINK; fi
          npm run dist -- --release
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/bionabio-desktop-*
            release/latest*.yml

  release:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: installers-*
          path: release
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes
