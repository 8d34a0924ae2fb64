import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { LABEL_PRESETS } from '../../electron/domain/labels/layout.ts'
import { expect, test } from '../support/app.ts'

test('a pile of scans gives extracts in a box, with labels, and the animal shows what is left', async ({
  app,
}) => {
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  const { page } = app
  const button = (name) => page.getByRole('button', { name, exact: true })
  const dialog = (name) => page.getByRole('dialog', { name })
  const own = await app.call('tubes.list', { which: 'stored', filtro_responsavel: 'minhas' })
  const tubes = own.filter((tube) => tube.remaining_ul === 500 && tube.thaw_count === 0).slice(0, 3)
  const pile = page.getByRole('table', { name: 'Tubos lidos' })
  const left = (amount) => expect(pile.getByRole('cell', { name: amount, exact: true })).toHaveCount(3)
  const act = async (item) => {
    await button('Ações: 3 tubos').click()
    await page.getByRole('menuitem', { name: item }).click()
  }
  const scan = async (code) => {
    await page.getByLabel('Código do tubo').fill(code)
    await page.keyboard.press('Enter')
  }

  await app.goto('/armazenamento/bancada')
  for (const code of [...tubes.map((tube) => tube.code), tubes[0].code, 'nenhum']) await scan(code)
  await expect(page.getByText('Nenhum tubo tem o código "nenhum".')).toBeVisible()
  await left('500 μL')
  await app.screenshot('bench')
  await button('Dispensar').click()
  await app.goto('/atividade')
  await expect(pile).toBeHidden()
  await app.goto('/armazenamento/bancada')
  await left('500 μL')

  await act('Derivar…')
  await page.getByLabel('Retirar de cada tubo').fill('140 uL')
  await page.getByLabel('Quantidade de cada derivado').fill('60 uL')
  await page.getByLabel('Kit de extração').fill('Kit fictício')
  await page.getByLabel(`Concentração do derivado de ${tubes[0].code}`).fill('12,5')
  await page.getByRole('combobox', { name: 'Caixa' }).fill('Extratos')
  await page.getByRole('option', { name: 'Extratos (exemplo)' }).click()
  await expect(dialog('Derivar tubos').getByRole('row').last()).toContainText('A9')
  await app.screenshot('bench-derive')
  await app.checkAccessibility()
  await button('Criar 3 tubos e etiquetar').click()
  await expect(dialog('Etiquetas').getByText(/^\d+ etiqueta/)).toHaveText('3 etiquetas')
  await app.screenshot('bench-labels')
  await page.keyboard.press('Escape')
  await left('360 μL')

  const layout = { ...LABEL_PRESETS.cryotube, skip: 0, copies: 1 }
  const firstLabel = async (...some) =>
    (
      await app.call('labels.preview', {
        tubes: { chosen: { tubes: some.map(({ id }) => id).join() } },
        layout,
      })
    ).image
  expect(await firstLabel(tubes[1], tubes[0], tubes[2])).toBe(await firstLabel(tubes[1]))

  await act('Retirar…')
  await page.getByLabel('Quantidade retirada').fill('900 µL')
  await button('Registrar retirada').click()
  await expect(dialog('Registrar retirada')).toContainText(`Restam 360 μL no tubo ${tubes[0].code}`)
  await app.screenshot('bench-overdraft')
  await page.getByLabel('Quantidade retirada').fill('60 µL')
  await button('Registrar retirada').click()
  await left('300 μL')
  await page
    .getByRole('alert')
    .filter({ hasText: 'Retirada registrada' })
    .getByRole('button', { name: 'Desfazer' })
    .click()
  await left('360 μL')

  await act('Mover…')
  await page.getByRole('combobox', { name: 'Caixa' }).fill('Extratos')
  await page.getByRole('option', { name: 'Extratos (exemplo)' }).click()
  await expect(button('Guardar de B1 a B3')).toBeVisible()
  await app.screenshot('bench-move')
  await button('Guardar de B1 a B3').click()
  await expect(pile).toContainText('Extratos (exemplo) › B3')

  const { hospedeiro } = await app.call('records.detail', { kind: 'sample', id: tubes[0].record_id })
  await app.goto(`/animal/${hospedeiro.uuid}?amostra=${tubes[0].record_id}&tubo=${tubes[0].id}`)
  await expect(page.getByRole('row').filter({ hasText: 'Tubo lido' })).toContainText('360 μL de 500 μL')
  await expect(page.getByRole('row').filter({ hasText: 'RNA do tubo #' }).first()).toContainText('12,5 ng/μL')
  await app.screenshot('animal-lineage')
  await button(`Ações do tubo ${tubes[0].code}`).click()
  await page.getByRole('menuitem', { name: 'Vida do tubo' }).click()
  await expect(dialog('Vida do tubo').getByRole('row')).toContainText([
    'Evento',
    'Derivação',
    'Desfeito',
    'Estorno de retirada',
    'Mudança de lugar',
  ])
  await app.screenshot('tube-life')
  await app.checkAccessibility()

  await app.goto('/armazenamento/bancada')
  await expect(page.getByText('Nenhum tubo lido')).toBeVisible()

  await test.step('two scanned tubes make a pool, and its label opens it', async () => {
    const stored = await app.call('tubes.list', { which: 'stored', filtro_responsavel: 'minhas' })
    const pooled = stored.filter(({ id }) => id).slice(0, 2)
    await app.goto('/pools/novos')
    await page.getByText('Todos em um só pool').click()
    for (const { code } of pooled) {
      await page.getByLabel('Código do tubo').fill(code)
      await page.keyboard.press('Enter')
    }
    await page.getByRole('button', { name: 'Criar 1 pool' }).click()
    const label = await page.getByRole('link', { name: /^POOL-/ }).textContent()
    await page.getByRole('link', { name: 'Todos os pools' }).click()
    await page.getByRole('heading', { name: 'Pools', exact: true }).click()
    await page.keyboard.type(`${label}\n`)
    await expect(page.getByRole('table', { name: 'Tubos do pool' }).getByRole('link')).toHaveText(
      pooled.map(({ code }) => code),
    )
  })
})
