import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../support/app.ts'
import { importDialog } from '../support/import-dialog.ts'
import { SKIP_TEST_DATA, testData } from '../support/test-data.ts'

const fieldSheet = (...rows: string[]) =>
  [
    'Campanha fictícia de 2024',
    '',
    'Etiqueta;Espécie;Sexo;Balança;Data de captura;Raiva;Toxo;Clima',
    ...rows,
  ].join('\n')

test("a lab's own flat sheet is mapped once, and recognised the next time", async ({ adminApp: app }) => {
  const { page, folder } = app
  const dialog = importDialog(app)
  const { root, button } = dialog
  const march = join(folder, 'março.csv')
  const mappingFile = join(folder, 'mapa.json')
  writeFileSync(
    march,
    fieldSheet(
      '007;Didelphis aurita;ela;1,2;15/03/2024;neg;pos;chuva',
      '008;Didelphis aurita;ele;0,85;16/03/2024;-;neg;sol',
      '009;Didelphis albiventris;ela;1,05;17/03/2024;neg;;sol',
    ),
  )
  await dialog.open()

  await test.step('a text file is refused with an offer of the assistant, which guesses the header', async () => {
    await dialog.choose(march)
    await expect(root.getByRole('alert')).toHaveText(
      'Formato de arquivo inválido. Use arquivos Excel (.xlsx ou .xls)',
    )
    await button('Abrir no assistente de mapeamento').click()
    await expect(dialog.field('Linha do cabeçalho')).toHaveValue(/^Linha 3: Etiqueta/)
    await expect(dialog.field('Importar Espécie como')).toHaveValue('Hospedeiro: Espécie')
    await expect(root.getByRole('row', { name: /Balança/ })).toContainText('1,2 · 0,85 · 1,05')
    await app.screenshot('import-mapping')
    await app.checkAccessibility()
  })

  await test.step('columns, a unit, pathogens, words and fixed values', async () => {
    await dialog.pick('Importar Etiqueta como', 'Hospedeiro: ID Hospedeiro')
    await dialog.pick('Importar Balança como', 'Hospedeiro: Peso')
    await dialog.field('Unidade de Balança').selectOption('kg')
    await dialog.type('Patógeno de Raiva', 'Lyssavirus rabies')
    await dialog.type('Patógeno de Toxo', 'Toxoplasma gondii')

    await button('Traduzir 2: Sexo').click()
    await dialog.pick('ela (2 linhas)', 'Fêmea')
    await dialog.type('ele (1 linha)', 'Macho')
    await expect(button('2 traduções: Sexo')).toBeVisible()
    await app.screenshot('import-words')
    await app.checkAccessibility()
    await button('Pronto').click()

    await dialog.type('Hospedeiro: Instituição', 'INST')
    await dialog.type('Hospedeiro: UF', 'SP')
    await dialog.type('Hospedeiro: Município', 'Campinas')
    await dialog.pick('Acrescentar um valor fixo', 'Só na coluna Toxo: Tipo de diagnóstico')
    await dialog.type('Só na coluna Toxo: Tipo de diagnóstico', 'Sorológico')
    await expect(root.getByRole('region', { name: '1 coluna de fora' })).toContainText('Clima')
    await button('Guardar em outros dados').click()
    await button('Conferir os dados').click()
  })

  await test.step('what is still missing or unclear is asked in the review', async () => {
    await root.getByRole('button', { name: /^Tipo de amostra/ }).click()
    await dialog.pick('Tipo de amostra para todas as linhas', 'Sangue')
    await button('Aplicar').click()
    await dialog.expectCounts({ Recusados: '1' })
    await app.screenshot('import-question')
    await root
      .getByRole('alert')
      .getByRole('button', { name: /Negativo/i })
      .click()
    await dialog.expectCounts({ Recusados: '0' })

    await button('Ajustar colunas').click()
    await expect(dialog.field('Sentido do traço em Raiva')).toHaveValue('negativo')
    await app.screenshot('import-answers')
    await app.answerSaveDialog(mappingFile)
    await button('Salvar mapeamento').click()
    await expect(page.getByText('Arquivo salvo: mapa.json')).toBeVisible()
    expect(JSON.parse(readFileSync(mappingFile, 'utf8')).sheets[0].fixed['sample.material_sample']).toBe(
      'Sangue',
    )
    const tests = JSON.parse(readFileSync(mappingFile, 'utf8')).sheets[0].columns.filter(
      ({ as }) => as === 'test',
    )
    expect(tests.map(({ fixed }) => Object.values(fixed ?? {}))).toEqual([[], ['Sorológico']])
    await button('Conferir os dados').click()
    expect(await dialog.importCleanly()).toContain('Diagnósticos5 criados')
    expect(await app.call('hosts.search', { search: '007' })).toMatchObject([
      {
        other_catalog_numbers: '007',
        sex: 'F',
        measurement_value_weight: 1200,
        event_date: '2024-03-15',
        extras: { Clima: 'chuva' },
      },
    ])
  })

  await test.step('the next file finds its mapping by the headers; a saved one can be loaded', async () => {
    const april = join(folder, 'abril.csv')
    writeFileSync(april, fieldSheet('010;Didelphis aurita;ele;0,9;18/04/2024;-;neg;sol'))
    await dialog.open()
    await dialog.choose(april)
    await button('Abrir no assistente de mapeamento').click()
    await expect(root.getByText('usamos o seu último mapeamento')).toBeVisible()
    await expect(root.getByLabel('Hospedeiro: Município')).toHaveValue('Campinas')
    await app.screenshot('import-saved-mapping')

    await button('Recomeçar do zero').click()
    await expect(root.getByLabel('Hospedeiro: Município')).toHaveValue('')
    await app.answerOpenDialog(april)
    await button('Carregar mapeamento').click()
    await expect(page.getByText('O arquivo de mapeamento não é um JSON válido.')).toBeVisible()
    await app.answerOpenDialog(mappingFile)
    await button('Carregar mapeamento').click()
    await expect(root.getByLabel('Hospedeiro: Município')).toHaveValue('Campinas')
    await button('Conferir os dados').click()
    expect(await dialog.importCleanly()).toContain('Diagnósticos2 criados')
  })
})

test('two published studies go through the assistant', async ({ launch }) => {
  test.skip(SKIP_TEST_DATA, 'needs BIONABIO_TEST_DATA')
  const app = await launch()
  await app.setUpAdmin()
  const dialog = importDialog(app)
  const { root, button } = dialog

  await test.step('93 amphibians and their 279 tests, with fixed values for what the file lacks', async () => {
    await dialog.open()
    await dialog.choose(testData('studies', 'br_amphibian_blood_pathogens.csv'))
    await button('Abrir no assistente de mapeamento').click()
    await expect(root.getByLabel('Patógeno de tryp')).toHaveValue('Trypanosoma')
    await app.screenshot('import-amphibians')
    await dialog.pick('Importar stream como', 'Hospedeiro: Nome do local')
    await dialog.type('Hospedeiro: Instituição', 'INST')
    await dialog.type('Hospedeiro: UF', 'SP')
    await dialog.type('Hospedeiro: Município', 'Santo André')
    await dialog.type('Amostra: Tipo de amostra', 'Sangue')
    await button('Conferir os dados').click()
    await expect(root.getByText('93 linhas no arquivo: 93 válidas')).toBeVisible()
    await expect(root.getByRole('region', { name: 'Não será importado' })).toContainText(
      'habit, precip, tmin',
    )
    await expect(button('Importar')).toBeEnabled()
    await app.screenshot('import-summary')
    const result = await dialog.importCleanly()
    for (const line of ['Hospedeiros93 criados', 'Amostras93 criados', 'Diagnósticos279 criados'])
      expect(result).toContain(line)
  })

  await test.step('the 32 Brazilian bats, with every other row accounted for', async () => {
    await dialog.open()
    await dialog.choose(testData('studies', 'fmnh_bat_cov_pmv_screening.xlsx'))
    const localities = {
      'Cachoeira Nazare, Rio Ji-Parana': ['RO', "Machadinho D'Oeste"],
      'Sao Paulo: Ilha do Cardoso': ['SP', 'Cananéia'],
    }
    for (const [sheet, header, pathogen] of [
      ['Coronavirus screening', 'CoV screening result', 'Coronaviridae'],
      ['Paramyxovirus screening', 'PMV screening result', 'Paramyxoviridae'],
    ]) {
      await root.getByRole('combobox', { name: /^Aba/ }).click()
      await app.page.getByRole('option', { name: sheet }).click()
      await dialog.type(`Patógeno de ${header}`, pathogen)
      await dialog.type('Hospedeiro: Instituição', 'FMNH')
      await dialog.type('Amostra: Tipo de amostra', 'Órgão')
      await dialog.pick('Filtrar pela coluna', 'D: Country')
      // No row of the second sheet is from Brazil, so all of them stay outside the filter.
      if (sheet !== 'Coronavirus screening') continue
      await dialog.field('Valores aceitos').fill('Brazil')
      await app.page.getByRole('option', { name: /^Brazil/ }).click()
      await dialog.field('Valores aceitos').blur()

      for (const [index, field] of ['UF', 'Município'].entries()) {
        const use = `Locality (uso ${index + 2})`
        await button('Usar Locality em mais um campo').click()
        await dialog.pick(`Importar ${use} como`, `Hospedeiro: ${field}`)
        await root.getByRole('button', { name: `: ${use}` }).click()
        for (const [locality, meanings] of Object.entries(localities))
          await dialog.type(`${locality} (`, meanings[index])
        await app.screenshot('import-bats')
        await button('Pronto').click()
      }
    }
    await button('Conferir os dados').click()
    await expect(root.getByText('1.821 linhas no arquivo: 32 válidas, 1.789 fora do filtro')).toBeVisible()
    const result = await dialog.importCleanly()
    for (const line of ['Hospedeiros32 criados', 'Amostras32 criados', 'Diagnósticos32 criados'])
      expect(result).toContain(line)
    await expect(app.page.getByText('de 125 registros')).toBeVisible()
  })
})

test('rows are numbered, and the answers and repairs of the review come back with the mapping', async ({
  adminApp: app,
}) => {
  const dialog = importDialog(app)
  const { root, button } = dialog
  const sheet = (name: string, ...rows: string[]) => {
    const path = join(app.folder, name)
    const place = 'INST;SP;Campinas;Didelphis aurita'
    const header = 'Instituição;UF;Município;Espécie;Sexo;Peso;Material;Alíquota;Freezer;Caixa;Posição'
    writeFileSync(path, [header, ...rows.map((row) => `${place};${row}`), 'TOTAL;;;;;900'].join('\n'))
    return path
  }
  await dialog.open()
  await dialog.choose(sheet('abril.csv', 'ela;900;soro;1;F1;01;37', 'M;fugiu;soro;1;F1;1;38'))
  await button('Abrir no assistente de mapeamento').click()
  await root.getByLabel('Numerar as linhas').check()
  await app.screenshot('import-number-rows')
  await button('Conferir os dados').click()

  await root.getByRole('button', { name: /^Posição/ }).click()
  await app.screenshot('import-grid-question')
  await button('9 × 9').click()
  await root.getByRole('button', { name: /^Peso/ }).click()
  await button('Deixar em branco e guardar o texto nas observações').click()
  await dialog.expectCounts({ Recusados: '1' })
  await root.getByRole('button', { name: /^Sexo: valor/ }).click()
  await dialog.pick('Novo valor de abril!E2 (Sexo)', 'Fêmea')
  await expect(root.getByLabel('Corrigir "ela" do mesmo modo')).toBeChecked()
  await app.screenshot('import-rule')
  await button('Corrigir').click()
  await dialog.expectCounts({ Recusados: '0' })

  await dialog.importCleanly()
  await dialog.open()
  await dialog.choose(sheet('maio.csv', 'ela;fugiu;soro;1;F1;1;39'))
  await button('Abrir no assistente de mapeamento').click()
  await root.getByLabel('Tamanho das caixas de Posição').scrollIntoViewIfNeeded()
  await app.screenshot('import-saved-rules')
  await app.checkAccessibility()
  await button('Conferir os dados').click()
  await dialog.expectCounts({ Recusados: '0' })
  await expect(root.getByText('39 é E3 numa caixa de 9 × 9')).toBeVisible()
})
