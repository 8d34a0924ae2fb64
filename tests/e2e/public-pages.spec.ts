import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { ADMIN, expect, reviewInThemes, test } from '../support/app.ts'
import { SMALL_PDF } from '../support/content.ts'
import { press } from '../support/deposit-forms.ts'
import { startProxy } from '../support/proxy.ts'

const ICON = join(import.meta.dirname, '../../resources/icon.png')

test('the public pages are whole with nothing set, show what an administrator adds, and outlast a failing base server', async ({
  app,
  labServer,
}) => {
  const { page } = app
  const dialog = page.getByRole('dialog')
  const region = (name) => page.getByRole('region', { name, exact: true })
  const carousel = (name) => page.getByRole('group', { name })
  const link = (name) => page.getByRole('link', { name, exact: true })
  const tab = (name) => page.getByRole('tab', { name, exact: true }).click()
  const opened = await app.captureShell()
  const inspect = (name) => reviewInThemes(app, `public-${name}`)

  async function addItem(list, noun, fields, file?) {
    await tab(list)
    await press(page, `Adicionar ${noun}`)
    for (const [name, value] of Object.entries(fields))
      await dialog.getByRole('textbox', { name }).fill(value)
    if (file) {
      await app.answerOpenDialog(file)
      await press(dialog, 'Escolher arquivo')
      await expect(dialog).toContainText('kB')
    }
    await press(dialog, 'Salvar')
    await expect(dialog).toBeHidden()
  }

  await labServer.addUser({ ...ADMIN, admin: true })
  await app.connectTo(labServer.url)

  await test.step('the landing page loops its statistics, fewer in a narrow window', async () => {
    await app.goto('/')
    const cards = carousel('Estatísticas da Plataforma').getByRole('heading')
    await expect(cards).toHaveText(['Vertebrados', 'Patógenos', 'Laboratórios'])
    await expect(page.getByText('Faça login para acessar')).toHaveCount(2)
    await inspect('home')
    await press(page, 'Anterior')
    await expect(cards).toHaveText(['Laboratórios', 'Vertebrados', 'Patógenos'])
    await page.setViewportSize({ width: 1023, height: 768 })
    await expect(cards).toHaveCount(2)
    await page.setViewportSize({ width: 599, height: 768 })
    await expect(cards).toHaveCount(1)
    await page.setViewportSize({ width: 1366, height: 768 })
    await link('Explorar laboratórios →').click()
    await expect(page.getByText('Laboratórios em breve')).toBeVisible()
  })

  await test.step('the council moves by three, on a swipe of 100 px', async () => {
    await link('Sobre').click()
    const council = carousel('Conselho da rede')
    const seats = council.getByRole('article')
    await expect(seats).toContainText(['Coordenação', 'Assento 2 de 9', 'Assento 3 de 9'])
    await inspect('about')
    for (const distance of [99, 100]) {
      await council.scrollIntoViewIfNeeded()
      const { y } = await council.boundingBox()
      await page.mouse.move(700, y + 30)
      await page.mouse.down()
      await page.mouse.move(700 - distance, y + 30)
      await page.mouse.up()
    }
    await expect(seats).toHaveText([/Assento 4/, /Assento 5/, /Assento 6/])
    await press(council, 'Próximo')
    await expect(seats.last()).toContainText('Consultoria')
    await press(carousel('Como funciona'), 'Próximo')
    await expect(carousel('Como funciona').getByRole('heading')).toHaveText([
      '2. Diagnóstico',
      '3. Armazenamento local',
      '4. Banco de dados',
    ])
    await region('Vírus').getByRole('link').first().click()
    await expect.poll(opened).toEqual(['https://ictv.global/taxonomy'])
    await app.screenshot('public-references')
  })

  await test.step('the guides are read, and saved as one PDF', async () => {
    await app.goto('/tutoriais')
    const guides = region('Guias ilustrados').getByRole('link')
    const files = readdirSync(new URL('../../docs/manual', import.meta.url))
    await expect(guides).toHaveCount(files.filter((name) => /^\d/.test(name)).length)
    const titles = await guides.allTextContents()
    await inspect('tutorials')
    await guides.nth(1).click()
    await expect(page.getByRole('img', { name: 'Captura de tela' }).first()).toHaveJSProperty(
      'naturalWidth',
      1366,
    )
    await inspect('guide')
    const path = join(app.folder, 'manual.pdf')
    await app.answerSaveDialog(path)
    await press(page, 'Salvar o manual em PDF')
    await expect(page.getByText('Arquivo salvo: manual.pdf')).toBeVisible({ timeout: 60_000 })
    const text = execFileSync('pdftotext', [path, '-'], { encoding: 'utf8' })
    for (const title of titles) expect(text).toContain(title)
    expect(
      execFileSync('pdfimages', ['-list', path], { encoding: 'utf8' }).match(/ image +1366 /g).length,
    ).toBeGreaterThan(2)
    await app.goto('/login')
    await link('Política de Privacidade').click()
    await expect(page.getByText('não contém cláusulas jurídicas')).toBeVisible()
    await inspect('privacy')
  })

  await test.step('an administrator adds a laboratory and content', async () => {
    await app.signIn(ADMIN)
    await app.goto('/administracao/laboratorios')
    await press(page, 'Novo laboratório')
    await dialog.getByLabel('Nome do laboratório').fill('Laboratório Fictício')
    await dialog.getByLabel('E-mail').fill('lab@exemplo.test')
    await dialog.getByLabel('Hospedeiros atendidos').pressSequentially('Aves,Quirópteros,')
    await dialog.getByLabel('Telefone').fill('(00) 0000-0000')
    await inspect('laboratory-form')
    await press(dialog, 'Salvar')
    await expect(page.getByRole('row')).toContainText('0 contatos')

    const report = join(app.folder, 'informe.pdf')
    writeFileSync(report, SMALL_PDF)
    await link('Páginas públicas').click()
    await addItem('Conselho', 'integrante', { Nome: 'Cora Fictícia', Instituição: 'INST' })
    await addItem('Vídeos', 'vídeo', {
      Título: 'Oficina',
      Endereço: 'https://exemplo.test/v',
      Data: '5/3/24',
      Visualizações: '1200',
    })
    await addItem('Documentos', 'documento', { Título: 'Relatório anual' }, report)
    await addItem('Logotipos', 'logotipo', { Instituição: 'Fundação Fictícia' }, ICON)
    await inspect('content')
    await tab('Contato')
    await page.getByLabel('E-mail de contato').fill('rede@exemplo.test')
    await press(page, 'Salvar')
    await expect(link('rede@exemplo.test')).toBeVisible()
    await tab('Termos de Uso')
    await page.getByLabel('Texto: Termos de Uso').fill('## Regra fictícia\n\n<b>Texto</b>')
    await tab('Contato')
    await tab('Termos de Uso')
    await expect(page.getByLabel('Texto: Termos de Uso')).toHaveValue(/Regra fictícia/)
    await press(page, 'Salvar')
    await expect(page.getByRole('button', { name: 'Descartar alterações' })).toBeHidden()
    await app.signOut()
  })

  await test.step('a visitor sees them, and a contact counts as a collaboration', async () => {
    await link('Termos de Uso').click()
    await expect(page.getByRole('main')).toContainText('Regra fictícia<b>Texto</b>')
    await expect(
      page.getByRole('contentinfo').getByRole('img', { name: 'Financiador: Fundação Fictícia' }),
    ).toBeVisible()
    await link('Sobre').click()
    await expect(carousel('Conselho da rede')).toContainText('Cora FictíciaCoordenação · INST')
    await app.goto('/tutoriais')
    await expect(region('Vídeos')).toContainText('05/03/2024 · 1.200 visualizações')
    await tab('Material de Apoio')
    await inspect('material')
    await app.answerSaveDialog(join(app.folder, 'copia.pdf'))
    await press(page, 'Salvar PDF: Relatório anual')
    await expect(page.getByText('Arquivo salvo: copia.pdf')).toBeVisible()
    expect(readFileSync(join(app.folder, 'copia.pdf'))).toEqual(SMALL_PDF)

    await app.goto('/laboratorios')
    await page.getByLabel('Buscar').fill('nenhum')
    await expect(page.getByText('Nenhum laboratório encontrado')).toBeVisible()
    await press(page, 'Limpar filtros')
    await expect(page.getByRole('button', { name: 'Limpar filtros' })).toBeHidden()
    await page.getByRole('combobox', { name: 'Hospedeiro' }).click()
    await page.getByRole('option', { name: 'Quirópteros' }).click()
    await expect(page.getByRole('heading', { name: 'Laboratórios disponíveis (1)' })).toBeVisible()
    await inspect('finder')
    await press(page, 'Contatar Laboratório Fictício')
    await inspect('contact')
    await press(dialog, 'Escrever e-mail')
    await expect.poll(opened).toContain('mailto:lab@exemplo.test')
    await press(dialog.locator('.mantine-Modal-body'), 'Fechar')
    await link('Início').click()
    await expect(region('Laboratórios')).toContainText('Parceiros1Projetos ativos0Colaborações1')
  })

  await test.step('a failing base server gives zeros, banners, and still the contact dialog', async () => {
    const proxy = await startProxy(labServer.url, { base: true })
    proxy.answer(/statistics|opcoes-filtro|contatar|buscar/, 500, { detail: 'Falhou' })
    await app.connectTo(proxy.url)
    await app.goto('/laboratorios')
    await expect(page.getByText('Erro ao carregar opções de filtro')).toBeVisible()
    await press(page, 'Contatar Laboratório Fictício')
    await expect(dialog).toContainText('disponibilidade e o custo dos diagnósticos')
    await expect.poll(() => app.log()).toContain('Erro ao registrar contato: Falhou')
    await page.keyboard.press('Escape')
    await page.getByLabel('Buscar').fill('lab')
    await expect(page.getByText('Erro ao buscar laboratórios: Falhou')).toBeVisible()
    await expect(page.getByRole('heading', { name: 'Laboratórios disponíveis (0)' })).toBeVisible()
    await link('Início').click()
    await expect(region('Laboratórios')).toContainText('Parceiros0')
    await link('Sobre').click()
    await expect(carousel('Conselho da rede')).toContainText('Assento 1 de 9')
    await app.goto('/termos')
    await expect(page.getByText('ainda não publicou termos de uso')).toBeVisible()
    await proxy.close()
  })
})
