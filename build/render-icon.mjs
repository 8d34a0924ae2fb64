// Renders resources/icon.svg as the installers' icon.png and icon.ico, and the small window-icon.png. Run with Electron, after changing the drawing.
import { readFileSync, writeFileSync } from 'node:fs'
import { app, BrowserWindow, nativeImage } from 'electron'

const SIZE = 1024
/** Decoded and handed to the desktop at every launch. */
const WINDOW_SIZE = 128
const drawing = readFileSync(new URL('../resources/icon.svg', import.meta.url), 'base64')

/**
 * A Windows icon is a table of sizes, followed by a PNG for each.
 * @param {import('electron').NativeImage} image
 */
function windowsIcon(image) {
  const pictures = [16, 32, 48, 256].map((size) => ({ size, png: image.resize({ width: size }).toPNG() }))
  const table = Buffer.alloc(6 + 16 * pictures.length)
  table.set([0, 0, 1, 0, pictures.length])
  let offset = table.length
  for (const [index, { size, png }] of pictures.entries()) {
    const entry = table.subarray(6 + 16 * index)
    entry.set([size % 256, size % 256, 0, 0, 1, 0, 32])
    entry.writeUInt32LE(png.length, 8)
    entry.writeUInt32LE(offset, 12)
    offset += png.length
  }
  return Buffer.concat([table, ...pictures.map(({ png }) => png)])
}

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
  writeFileSync(new URL('../resources/icon.ico', import.meta.url), windowsIcon(icon))
  writeFileSync(
    new URL('../resources/window-icon.png', import.meta.url),
    icon.resize({ width: WINDOW_SIZE }).toPNG(),
  )
  app.quit()
})
