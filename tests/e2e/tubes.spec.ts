import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { expect, test } from '../support/app.ts'
import { decode } from '../support/printed-labels.ts'

/** Types as a scanner does: every key `gap` seconds after the last by the events' own clock, however busy the machine is. */
async function scan({ page }, code, { gap = 0.005, beforeEnter = 0 } = {}) {
  const protocol = await page.context().newCDPSession(page)
  const start = Date.now() / 1000
  await Promise.all(
    [...code, '\r'].flatMap((text, index) => {
      const key = {
        key: text === '\r' ? 'Enter' : text,
        timestamp: start + index * gap + (text === '\r' ? beforeEnter : 0),
        ...(text === '\r' && { windowsVirtualKeyCode: 13 }),
      }
      return [
        protocol.send('Input.dispatchKeyEvent', { type: 'keyDown', text, ...key }),
        protocol.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key }),
      ]
    }),
  )
  await protocol.detach()
}

test('tubes are labelled, scanned into a box, sent out, and found again', async ({ app }) => {
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  const { page } = app
  const button = (name) => page.getByRole('button', { name, exact: true })
  const dialog = (name) => page.getByRole('dialog', { name })
  const choose = async (label, option) => {
    await page.getByRole('combobox', { name: label }).click()
    await page.getByRole('option', { name: option }).click()
  }
  const savePdf = async (name) => {
    await app.answerSaveDialog(join(app.folder, `${name}.pdf`))
    await button('Salvar em PDF').click()
    await expect(page.getByText(`Arquivo salvo: ${name}.pdf`)).toBeVisible({ timeout: 60_000 })
  }
  const own = await app.call('tubes.list', { which: 'stored', filtro_responsavel: 'minhas' })
  const ids = [...new Set(own.filter((tube) => tube.box_position).map((tube) => tube.record_id))]
    .slice(0, 4)
    .join()
  const tubes = await app.call('tubes.list', { which: 'aliquots', ids })
  const codes = tubes.map(({ code }) => code)
  const [first, second, third] = tubes.filter((tube) => tube.box_position)

  await test.step('the codes of every preset and of the smallest size decode to their ids', async () => {
    await app.goto(`/registros?ids=${ids}`)
    await button('Imprimir').first().click()
    await page.getByRole('menuitem', { name: 'Etiquetas…' }).click()
    await expect(dialog('Etiquetas').getByText(/^\d+ etiqueta/)).toHaveText(`${codes.length} etiquetas`)
    await app.screenshot('labels-roll')
    await app.checkAccessibility()
    await savePdf('rolo')
    expect(await decode(app.folder, 'rolo')).toEqual(codes.map((code) => [code]))
    const text = execFileSync('pdftotext', ['-l', '1', join(app.folder, 'rolo.pdf'), '-'], {
      encoding: 'utf8',
    }).replace(/\s/g, '')
    for (const part of [
      codes[0],
      tubes[0].scientific_name,
      tubes[0].material,
      tubes[0].event_date.split('-').reverse().join('/'),
    ])
      expect(text).toContain(part.replace(/\s/g, ''))

    await choose('Tamanho', /65 etiquetas/)
    await page.getByLabel('Pular as já usadas').fill('62')
    await expect(dialog('Etiquetas').getByText(/^\d+ etiqueta/)).toContainText('em 2 folhas')
    await savePdf('folha')
    const slots = Array.from({ length: 65 }, (_, index) => ({
      x: 4.75 + (index % 5) * 40.6,
      y: 10.7 + Math.floor(index / 5) * 21.2,
    }))
    expect(await decode(app.folder, 'folha', { width: 38.1, height: 21.2, slots })).toEqual([
      codes.slice(0, 3),
      codes.slice(3),
    ])
    await page.getByLabel('Pular as já usadas').fill('2')
    await expect(dialog('Etiquetas').getByText(/^\d+ etiqueta/)).toContainText('em 1 folha')
    await app.screenshot('labels-sheet')

    await choose('Tamanho', 'Outro tamanho')
    await dialog('Etiquetas').getByText('Rolo', { exact: true }).click()
    await dialog('Etiquetas').getByText('Amostras', { exact: true }).click()
    await page.getByLabel('Largura (mm)').fill('25')
    await page.getByLabel('Altura (mm)').fill('3')
    await expect(page.getByText('Altura: de 10 a 100 mm.')).toBeVisible()
    await expect(button('Salvar em PDF')).toBeDisabled()
    await page.getByLabel('Altura (mm)').fill('10')
    await expect(dialog('Etiquetas').getByText(/^\d+ etiqueta/)).toHaveText('4 etiquetas')
    await savePdf('minima')
    expect((await decode(app.folder, 'minima')).flat()).toEqual([
      ...new Set(codes.map((code) => code.replace(/-A\d+$/, ''))),
    ])
    await page.keyboard.press('Escape')
  })

  await test.step('scans fill a new box in order, and stop at a tube that cannot be placed', async () => {
    await app.goto('/armazenamento')
    await button('Nova caixa').click()
    await page.getByRole('combobox', { name: 'Freezer' }).fill('Ultra 3')
    await page.getByLabel('Nome da caixa').fill('Caixa nova')
    await page.getByText('10 × 10').click()
    await button('Salvar caixa').click()
    await expect(page.getByText('0 de 100 posições ocupadas')).toBeVisible()
    await scan(app, first.code, { beforeEnter: 0.15 })
    await page.getByLabel('Buscar caixa').focus()
    await scan(app, second.code, { gap: 0.2 })
    await expect(page.getByLabel('Buscar caixa')).toHaveValue('')
    await page.getByRole('heading', { level: 1 }).click()
    await scan(app, 'NENHUM-123', { gap: 0.7, beforeEnter: 3 })
    await scan(app, third.code)
    await expect(page.getByRole('alert').filter({ hasText: 'Tubo não guardado' })).toContainText(
      `Também não foram guardados: ${third.code}`,
    )
    await app.screenshot('storage-halted')
    await button('Continuar a leitura').click()
    await scan(app, third.code)
    for (const [index, { code }] of [first, second, third].entries())
      await expect(button(`A${index + 1}: ${code}`)).toBeVisible()
  })

  await test.step('a scan over a dialog moves no tube, and Escape closes the record alone', async () => {
    await button('Editar ou mover a caixa').click()
    const name = page.getByLabel('Nome da caixa')
    await name.fill('Ainda digitando')
    await scan(
      app,
      codes.find((code) => ![first.code, second.code, third.code].includes(code)),
    )
    await expect(dialog('Detalhes do Registro').getByText('Tubo lido')).toBeVisible()
    await app.screenshot('scanned-over-dialog')
    await page.keyboard.press('Escape')
    await expect(dialog('Detalhes do Registro')).toBeHidden()
    await expect(name).toHaveValue('Ainda digitando')
    await expect(name).toBeFocused()
    await page.keyboard.press('Escape')
    await expect(page.getByText('3 de 100 posições ocupadas')).toBeVisible()
  })

  await test.step('a tube is moved, another sent out and returned, a third used up', async () => {
    const act = async (cell, item) => {
      await expect(page.getByRole('dialog')).toHaveCount(0)
      await button(cell).click()
      await button('Ações do tubo').click()
      await page.getByRole('menuitem', { name: item }).click()
    }
    await act(`A1: ${first.code}`, 'Mover…')
    await dialog('Guardar ou mover o tubo').getByRole('button', { name: 'C5: livre' }).click()
    await app.screenshot('storage-move')
    await app.checkAccessibility()
    await button('Guardar em C5').click()
    await act(`A3: ${third.code}`, 'Marcar como esgotado…')
    await button('Marcar como esgotado').click()
    await act(`A2: ${second.code}`, 'Enviar…')
    await page.getByLabel('Destinatário').fill('Laboratório Fictício')
    await page.getByLabel('Quantidade enviada').fill('200 μL')
    await expect(page.getByLabel('O tubo inteiro sai')).not.toBeChecked()
    await page.getByLabel('O tubo inteiro sai').check()
    await app.screenshot('storage-send')
    await button('Registrar envio').click()
    await expect(page.getByText('1 de 100 posições ocupadas')).toBeVisible()
    await button(`C5: ${first.code}`).click()
    await app.screenshot('storage')
    await app.checkAccessibility()

    await page.getByText('Enviados', { exact: true }).click()
    await expect(page.getByRole('row').filter({ hasText: second.code })).toContainText(
      '(200 μL) para Laboratório Fictício',
    )
    await app.screenshot('storage-sent')
    await button(`Ações do tubo ${second.code}`).click()
    await page.getByRole('menuitem', { name: 'Registrar devolução…' }).click()
    await button('Registrar devolução').click()
    await expect(page.getByRole('row').filter({ hasText: second.code })).toHaveCount(0)
  })

  await test.step('a scan over a half-filled form shows the record and leaves the typing alone', async () => {
    await app.goto('/hospedeiro')
    const field = page.getByRole('textbox', { name: /^ID Hospedeiro/ })
    await field.pressSequentially('Bio-b1B')
    await expect(field).toHaveValue('Bio-b1B')
    await scan(app, first.code)
    const row = dialog('Detalhes do Registro').getByRole('row').filter({ hasText: 'Tubo lido' })
    await expect(row).toContainText('Ultra 3 › Caixa nova › C5')
    await app.screenshot('scanned-record')
    await row.getByRole('button').click()
    await page.getByRole('menuitem', { name: 'Enviar…' }).click()
    await expect(page.getByLabel('Destinatário')).toBeFocused()
    await page.keyboard.press('Escape')
    await expect(dialog('Registrar envio')).toBeHidden()
    await dialog('Detalhes do Registro').getByRole('button', { name: 'Fechar' }).last().click()
    await expect(field).toHaveValue('Bio-b1B')
    await expect(field).toBeFocused()
  })

  await test.step('a scan joins a test run, and the filtered list prints in freezer order', async () => {
    await app.goto('/corrida')
    await page.getByRole('heading', { level: 1, name: /Corrida/i }).click()
    await scan(app, first.code)
    await expect(page.getByRole('table')).toContainText(first.code)
    const result = page.getByLabel('Resultado, linha 1')
    await result.focus()
    await scan(app, 'P123', { gap: 0.2 })
    await expect(page.getByText('Nenhum tubo ou amostra tem o código "P123".')).toBeVisible()
    await expect(result).toHaveValue('')

    await app.goto(`/registros?ids=${ids}`)
    await button('Imprimir').first().click()
    await page.getByRole('menuitem', { name: 'Lista de retirada…' }).click()
    await expect(dialog('Lista de retirada').getByRole('table')).toContainText(first.code)
    await app.screenshot('pick-list')
    await app.checkAccessibility()
    await savePdf('retirada')
    const text = execFileSync('pdftotext', ['-layout', join(app.folder, 'retirada.pdf'), '-'], {
      encoding: 'utf8',
    })
    expect(text.match(/BIONABIO-\S+/g).slice(-2)).toEqual([first.code, second.code])
    expect(text).not.toContain(third.code)
    expect(text).toContain('Página 1 de 1')
  })
})
