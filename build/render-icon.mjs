// Renders resources/icon.svg as resources/icon.png. Run with Electron, after changing the drawing.
import { readFileSync, writeFileSync } from 'node:fs'
import { app, BrowserWindow, nativeImage } from 'electron'

const SIZE = 1024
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
  writeFileSync(
    new URL('../resources/icon.png', import.meta.url),
    nativeImage.createFromDataURL(picture).toPNG(),
  )
  app.quit()
})
