import { createHash, randomBytes } from 'node:crypto'
import { copyFileSync, existsSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, reviewInThemes, test } from '../support/app.ts'
import { HOST } from '../support/records.ts'
import { PDF } from '../support/sign-up.ts'

const PICTURE = join(import.meta.dirname, '../../docs/screenshot.png')
const sha256 = (path) => createHash('sha256').update(readFileSync(path)).digest('hex')

test('a folder is attached after a preview, and its files are seen, opened and saved on the animal', async ({
  adminApp: app,
}) => {
  const { page } = app
  const button = (name) => page.getByRole('button', { name, exact: true })
  const [bat, north, south] = [
    ['MZ-012', 'Morcegos'],
    ['R-1', 'Roedores do norte'],
    ['R-1', 'Roedores do sul'],
  ].map(([other_catalog_numbers, project]) => ({
    entity: 'host',
    uuid: crypto.randomUUID(),
    values: { ...HOST, other_catalog_numbers, project },
  }))
  await app.call('changes.save', { changes: [bat, north, south] })
  const namesOn = async ({ entity, uuid }) =>
    (await app.call('attachments.list', { entity, uuid })).map(({ name }) => name)

  const folder = join(app.dataFolder, 'Campanha de março')
  const inFolder = (name) => join(folder, name)
  mkdirSync(inFolder('MZ-012'), { recursive: true })
  for (const name of ['MZ-012 dorsal.png', 'mz_012 ventral.png', 'R-1.png', 'IMG_4410.png', 'Thumbs.db'])
    copyFileSync(PICTURE, inFolder(name))
  writeFileSync(inFolder('MZ-012/Necrópsia.pdf'), PDF)
  writeFileSync(inFolder('MZ-012 leituras.zip'), randomBytes(40 * 2 ** 20))
  writeFileSync(inFolder('MZ-012 vídeo.mp4'), '')
  truncateSync(inFolder('MZ-012 vídeo.mp4'), 101 * 2 ** 20)

  await test.step('the preview shows what is unmatched, ambiguous or too large', async () => {
    await app.userMenu.click()
    await page.getByRole('menuitem', { name: 'Anexar uma pasta' }).click()
    await app.answerOpenDialog(folder)
    await button('Escolher a pasta').click()
    const summary = page.getByRole('group', { name: 'Resumo' })
    await expect(summary).toHaveText('A anexar: 4Ambíguo: 1Sem registro: 1Recusado: 1')
    await reviewInThemes(app, 'attachments-folder')
    expect(await namesOn(bat)).toEqual([])
    await page.getByLabel('Destino de R-1.png').selectOption(south.uuid)
    await button('Anexar 5 arquivos').click()
    await expect(summary).toHaveText('Anexado: 5Sem registro: 1Recusado: 1')
    expect([await namesOn(north), await namesOn(south)]).toEqual([[], ['R-1.png']])
  })

  await app.goto(`/animal/${bat.uuid}`)
  const files = page.getByRole('group', { name: 'Anexos' })
  const opened = await app.captureShell()

  await test.step('images have thumbnails and a viewer; any file is saved whole', async () => {
    await expect(files.locator('img')).toHaveCount(2)
    await files.scrollIntoViewIfNeeded()
    await reviewInThemes(app, 'attachments')
    await button('Ver: MZ-012 dorsal.png').click()
    await page.keyboard.press('ArrowRight')
    const picture = page.getByRole('dialog').getByRole('img', { name: 'mz_012 ventral.png' })
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(1000)
    await reviewInThemes(app, 'attachments-viewer')
    await page.keyboard.press('Escape')

    const saved = join(app.dataFolder, 'salvo.zip')
    await app.answerSaveDialog(saved)
    await button('Salvar: MZ-012 leituras.zip').click()
    await page.getByText('Arquivo salvo: salvo.zip').waitFor()
    expect(sha256(saved)).toBe(sha256(inFolder('MZ-012 leituras.zip')))
  })

  await test.step('a dropped program is never opened, and an opened copy goes at sign-out', async () => {
    writeFileSync(inFolder('laudo.pdf'), 'MZ\x90\0')
    await app.dropFile(files, inFolder('laudo.pdf'))
    await button('Abrir: laudo.pdf').click()
    await page.getByText(/não abre "laudo.pdf"/).waitFor()
    await button('Abrir: Necrópsia.pdf').click()
    await expect.poll(opened).toEqual([expect.stringMatching(/Necrópsia\.pdf$/)])
    const [copy] = await opened()
    expect(readFileSync(copy)).toEqual(PDF)
    await app.signOut()
    expect(existsSync(copy)).toBe(false)
  })
})
