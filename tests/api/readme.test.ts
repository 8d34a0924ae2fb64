import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { bionabio } from '../support/cli.ts'
import { PASSWORD, startTestServer } from '../support/server.ts'

const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))
const README = readFileSync(inCheckout('README.md'), 'utf8')
const [, command, shown] = /```console\n\$ npm run -s cli -- (.+)\n([^`]+)```/.exec(README)
const [verb, workbook] = command.split(' ')

test("the README's command prints what the README shows", async () => {
  expect(command).toBe(`${verb} ${workbook}`)
  const { code, stdout } = await bionabio([verb, inCheckout(workbook)])
  expect(code).toBe(0)
  const lines = shown.split('\n').filter((line) => line !== '' && line !== '…')
  expect(lines.length).toBeGreaterThan(3)
  expect(stdout.split('\n').filter((line) => lines.includes(line))).toEqual(lines)
})

test("the example workbook imports with its mapping, and the README's search finds the positive sample", async () => {
  const server = await startTestServer()
  onTestFinished(() => server.close())
  const owner = await server.signIn()
  const mapping = inCheckout('resources/example/morcegos.json')
  const { code, stderr } = await bionabio(
    [
      'import',
      inCheckout(workbook),
      '--mapping',
      mapping,
      '--server',
      server.url,
      '--email',
      owner.user.email,
    ],
    { BIONABIO_PASSWORD: PASSWORD },
  )
  expect(code, stderr).toBe(0)

  const [, search] = /search for `(.+?)`/.exec(README)
  const found = async (query) =>
    (await owner.get(`/api/registros/?${new URLSearchParams(query)}`)).body.results
  expect(await found({})).toHaveLength(3)
  expect(await found({ search })).toMatchObject([
    { scientific_name: 'Desmodus rotundus', result: 'positivo' },
  ])
})
