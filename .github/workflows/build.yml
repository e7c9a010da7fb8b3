name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: .ci/run

  # The pinned libraries have no wheels for the newest Python, so it gets the newest ones, as a user would.
  newest:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
          check-latest: true
      - run: sudo apt-get update && sudo apt-get install -y libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest -q

  installers:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        include:
          # The application needs a C library as new as the one it was built on, so this is Debian 12.
          - system: ubuntu-latest
            container: python:3.11-bookworm
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Windows'
        run: choco install nsis --yes
      - name: Build and self-test
        run: python installer/build.py

      - name: Install the package and self-test it
        if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install -y ./dist/peerdesk_*.deb xvfb xauth
          peerdesk --self-test
          # 124: the real window was still open when its time ran out.
          xvfb-run timeout 10 peerdesk || test $? = 124
          tar -xf dist/PeerDesk-*.tar.xz -C "$RUNNER_TEMP"
          "$RUNNER_TEMP/PeerDesk/peerdesk" --self-test

      - name: Run the installer and self-test both programs
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          function Invoke-Checked($program, $arguments) {
            $process = Start-Process $program -ArgumentList $arguments -NoNewWindow -Wait -PassThru
            if ($process.ExitCode -ne 0) { throw "$program ended with $($process.ExitCode)" }
          }
          Invoke-Checked (Get-Item dist/PeerDesk-*-setup.exe).FullName '/S'
          Invoke-Checked "$env:LOCALAPPDATA/Programs/PeerDesk/peerdesk-cli.exe" '--self-test'
          Invoke-Checked "$env:LOCALAPPDATA/Programs/PeerDesk/PeerDesk.exe" '--self-test'
          $window = Start-Process "$env:LOCALAPPDATA/Programs/PeerDesk/PeerDesk.exe" -PassThru
          Start-Sleep 10
          if ((Get-Process -Id $window.Id).MainWindowTitle -notlike 'Untitled*') { throw 'No window opened' }
          Stop-Process $window

      - name: Open the disk image and self-test it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/image" dist/PeerDesk-*.dmg
          program="$RUNNER_TEMP/image/PeerDesk.app/Contents/MacOS/peerdesk"
          "$program" --self-test
          "$program" &
          sleep 10
          # This fails if the real window has crashed.
          kill $!

      - uses: actions/upload-artifact@v7
        with:
          name: PeerDesk-${{ runner.os }}
          path: dist/*
          if-no-files-found: error
