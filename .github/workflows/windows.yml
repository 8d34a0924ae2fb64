name: Windows

on:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

env:
  # Spaces and accents, as in the profiles of those who use the app.
  CHECKOUT: Área de Trabalho/bionabio

defaults:
  run:
    shell: pwsh
    working-directory: Área de Trabalho/bionabio

jobs:
  test:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          path: ${{ env.CHECKOUT }}
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm run typecheck
      # The rest of the suite needs Linux tools: PostgreSQL from Debian, namespaces, secret-tool, xdotool.
      - name: Files, folders, the console and access rules
        run: >-
          node build/run.mjs vitest --project unit --project api-sqlite
          atomic-file data-folders held-files server/backups attachment-backups lent-console api/access api/database
      - name: Make the screen larger than the tests' window
        shell: powershell
        run: Set-DisplayResolution -Width 1920 -Height 1080 -Force
      - name: Journeys
        run: node build/run.mjs e2e main-job backups system-accounts
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: windows-test-results
          path: ${{ env.CHECKOUT }}/test-results

  installer:
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          path: ${{ env.CHECKOUT }}
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Make the installer, unsigned
        run: node build/run.mjs dist --release
      - name: Install it, and see the app make the computer's database
        run: |
          $installer = Start-Process (Get-Item release/bionabio-desktop-*.exe).FullName -ArgumentList '/S' -PassThru
          $installer.WaitForExit()
          New-Item -ItemType Directory -Force "$env:APPDATA/BIONABIO" | Out-Null
          Set-Content "$env:APPDATA/BIONABIO/settings.json" '{ "connection": { "mode": "local" } }'
          $app = Start-Process (Get-Item "$env:LOCALAPPDATA/Programs/*/BIONABIO.exe").FullName -PassThru
          $database = 'C:/ProgramData/BIONABIO-dados/data/bionabio.sqlite'
          for ($waited = 0; $waited -lt 120 -and -not (Test-Path $database); $waited++) { Start-Sleep 1 }
          Stop-Process -Id $app.Id
          $users = (Get-Acl $database).GetAccessRules($true, $true, [Security.Principal.SecurityIdentifier]) |
            Where-Object { $_.IdentityReference.Value -eq 'S-1-5-32-545' -and "$($_.FileSystemRights)" -match 'Modify' }
          if (-not $users) { throw 'The other accounts cannot write the database.' }
      - uses: actions/upload-artifact@v4
        with:
          name: unsigned-windows-installer
          if-no-files-found: error
          path: ${{ env.CHECKOUT }}/release/bionabio-desktop-*.exe
