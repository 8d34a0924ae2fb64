// Renders resources/icon.svg as the installers' icon.png and the small window-icon.png. Run with Electron, after changing the drawing.
import { readFileSync, writeFileSync } from 'node:fs'
import { app, BrowserWindow, nativeImage } from 'electron'

const SIZE = 1024
/** Decoded and handed to the desktop at every launch. */
const WINDOW_SIZE = 128
const drawing = readFileSync(new URL('../resources/icon.svg', import.meta.url), 'base64')

void app.whenReady().then(async () => {
  const { webContents } = new BrowserWindow({ show: false })
  await webContents.loadURL('about:blank')
  const picture = await webContents.executeJavaScript(`(async () => {
    const image = Object.assign(new Image(), { src: 'data:image/svg+xml;base64,${drawing}' })
    await image.decode()
    const canvas = Object.assign(document.createElement('canvas'), { width: ${SIZE}, height: ${SIZE} })
    canvas.getContext('2d').drawImage(image, 0, 0, ${SIZE}, ${SIZE})
    return canvas.toDataURL()
  })()`)
  const icon = nativeImage.createFromDataURL(picture)
  writeFileSync(new URL('../resources/icon.png', import.meta.url), icon.toPNG())
  writeFileSync(
    new URL('../resources/window-icon.png', import.meta.url),
    icon.resize({ width: WINDOW_SIZE }).toPNG(),
  )
  app.quit()
})
