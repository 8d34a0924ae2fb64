import { app, BrowserWindow } from 'electron'

app.setPath('userData', `${process.env.EMPTY_WINDOW}/user-data`)
app
  .whenReady()
  .then(() =>
    new BrowserWindow({ width: 1366, height: 768 }).loadFile(`${process.env.EMPTY_WINDOW}/page/index.html`),
  )
