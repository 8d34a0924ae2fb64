import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { expect, test } from '../support/app.ts'
import { instrumentFile } from '../support/runs.ts'

const BOX = { freezer: 'Freezer 1', rack: 'RNA', box: 'Extratos (exemplo)' }
const SHOWN = { A1: [27.5, null, 26], A2: [null, 38, 26], H11: [null, null, null], H12: [24, 25, 26] }

test('a box and a pool go through a duplex plate and its file to a report, released in at most 5 clicks', async ({
  app,
}) => {
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  const { page } = app
  const button = (name) => page.getByRole('button', { name, exact: true })
  const link = (name) => page.getByRole('link', { name, exact: true })
  const well = (name) => page.getByRole('gridcell', { name })
  const { tubes: extracts } = await app.call('tubes.box', BOX)
  const first = extracts.find(({ box_position }) => box_position === 'A1')
  const birds = await app.call('tubes.page', { freezer: 'Freezer 1', rack: 'AVE', box: 'AVE-1' })
  const pooled = [...new Map(birds.results.map((tube) => [tube.host_code, tube])).values()].slice(0, 3)
  const [pool] = await app.call('pools.create', { pools: [pooled.map(({ id }) => id)] })
  const [setup, results, report] = ['montagem.txt', 'placa.txt', 'laudo.pdf'].map((name) =>
    join(app.folder, name),
  )

  await test.step('the box and the pool are laid out, and the set-up file is saved', async () => {
    await app.goto(`/armazenamento?${new URLSearchParams(BOX)}`)
    await link('Montar placa').click()
    await page.getByLabel('Ensaio').selectOption('Coronavírus duplex (limites fictícios)')
    await page.getByLabel('Retirar por poço').fill('5 uL')
    const scans = page.getByLabel('Próximo tubo: poço A7')
    for (const code of ['nenhum', pool.code]) {
      await scans.fill(code)
      await page.keyboard.press('Enter')
    }
    await expect(page.getByRole('alert')).toContainText(`Também não entraram: ${pool.code}`)
    await button('Continuar a leitura').click()
    await scans.fill(pool.code)
    await page.keyboard.press('Enter')
    await expect(well(pool.code)).toHaveAccessibleName(/^A7/)
    await app.checkAccessibility()
    await app.answerSaveDialog(setup)
    await button('Imprimir e mais').click()
    await page.getByRole('menuitem', { name: 'QuantStudio…' }).click()
    await expect(page.getByText('Arquivo salvo: montagem.txt')).toBeVisible()
  })

  await test.step('the file is dropped, and released with no typed value', async () => {
    // The instrument gives back the names that the set-up file gave it.
    const lines = readFileSync(setup, 'utf8')
      .trim()
      .split('\r\n')
      .slice(2)
      .map((line) => line.split('\t'))
    const wells = lines.map(([, place, name]) => [place, [name, ...(SHOWN[place] ?? [null, null, 26])]])
    writeFileSync(results, instrumentFile(Object.fromEntries(wells)))
    await page.evaluate(() => {
      globalThis.used = { mousedown: 0, keydown: 0 }
      for (const type in globalThis.used) addEventListener(type, () => globalThis.used[type]++, true)
    })
    await app.dropFile(page.getByRole('grid'), results)
    await expect(well(/^A1: /)).toHaveAccessibleName(/Alfa positivo, Beta negativo, CI controle válido/)
    await expect(well(/^A2: /)).toContainText('−?✓')
    await app.checkAccessibility()
    await button('Liberar resultados').click()
    await button('Liberar').click()
    await expect(page.getByText(`liberada por ${EXAMPLE_ACCOUNT.name}`)).toBeVisible()
    expect(await page.evaluate(() => globalThis.used)).toEqual({ mousedown: 2, keydown: 0 })
    await expect(link('Repetir 1 em nova placa')).toBeVisible()

    const tests = await app.call('runs.tests', { run: page.url().split('/').at(-1) })
    expect(tests.results.filter(({ result }) => result === 'positivo')).toMatchObject([
      { code: first.code, ct: 27.5 },
    ])
    expect(tests.results.filter(({ pool_code }) => pool_code).map(({ result }) => result)).toEqual(
      Array(6).fill('negativo'),
    )
    expect((await app.call('tubes.find', { code: first.code }))[0].remaining_ul).toBe(first.remaining_ul - 5)
  })

  await test.step('a test links back to its run, whose report names the method and who released it', async () => {
    await app.goto(`/hospedeiro?amostra=${first.record_id}&aba=diagnostico`)
    await page
      .getByRole('row', { name: /Ct 27,5/ })
      .getByRole('link', { name: 'Ver a corrida' })
      .click()
    await link('Emitir laudo').click()
    await page.getByLabel('Solicitante').fill('Secretaria Fictícia')
    await page.getByLabel('Registro profissional').fill('CRMV-XX 0000')
    await page.getByRole('button', { name: /^Emitir com/ }).click()
    await app.answerSaveDialog(report)
    await page.getByRole('button', { name: /PDF/ }).click()
    await expect(page.getByText('Arquivo salvo: laudo.pdf')).toBeVisible()
    const text = execFileSync('pdftotext', [report, '-'], { encoding: 'utf8' }).replace(/\s+/g, ' ')
    for (const part of ['Coronavírus duplex', '27,5', EXAMPLE_ACCOUNT.name]) expect(text).toContain(part)
  })
})
