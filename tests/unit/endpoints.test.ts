import { expect, it } from 'vitest'
import { z } from 'zod'
import { ENDPOINTS } from '../../electron/domain/api/table.ts'
import { paramsOf } from '../../electron/domain/endpoint.ts'
import { contract, handledChannels } from '../../preload/contract.ts'

const endpoints = Object.entries(ENDPOINTS)
const forwarded = endpoints.filter(([, endpoint]) => endpoint.window)

function namesIn(modules, suffix) {
  return Object.values(modules)
    .flatMap((exported) => Object.entries(exported))
    .flatMap(([name, declared]) => (name.endsWith(suffix) ? Object.keys(declared) : []))
}

it('holds every declared endpoint, under a name and a route of its own', () => {
  const declared = namesIn(
    import.meta.glob('../../electron/domain/*/endpoints.ts', { eager: true }),
    'Endpoints',
  )
  expect(declared.sort()).toEqual(Object.keys(ENDPOINTS).sort())
  expect(new Set(endpoints.map(([, { route }]) => route)).size).toBe(endpoints.length)
})

it('has a schema for each parameter of a path', () => {
  for (const [name, endpoint] of endpoints) {
    const inPath = [...endpoint.route.matchAll(/:(\w+)/g)].map(([, parameter]) => parameter)
    expect(Object.keys(paramsOf(endpoint)?.shape ?? {}).sort(), name).toEqual(inPath.sort())
  }
})

it('declares no channel twice, which would silently replace one', () => {
  const handled = namesIn(import.meta.glob('../../preload/channels/*.ts', { eager: true }), 'Channels')
  expect([...handled, ...forwarded.map(([name]) => name)].sort()).toEqual(Object.keys(contract).sort())
})

it('forwards to the window no token, file, upload or staged row', () => {
  for (const [name, { route, returns, multipart, query, body }] of forwarded) {
    expect(returns, name).not.toBe('file')
    expect(multipart, name).toBeUndefined()
    expect(route, name).not.toMatch(/token|logout|\/batches|preview|commit/)
    if (returns)
      expect(
        JSON.stringify(z.toJSONSchema(returns, { io: 'input', unrepresentable: 'any' })),
        name,
      ).not.toMatch(/"(access|refresh)"/)
    expect(Boolean(query && body), `${name} cannot take both from one object`).toBe(false)
  }
  for (const [name, { window }] of endpoints)
    if (!window && !(name in handledChannels)) expect(contract, name).not.toHaveProperty([name])
})

it('lets nobody who is signed out or locked use a forwarded channel, but for two public calls', () => {
  const open = forwarded.map(([name]) => name).filter((name) => contract[name].access === 'public')
  expect(open.sort()).toEqual(['password.forgot', 'signUpTemplates.replaced'])
})

it('checks the arguments of a forwarded channel, and drops those that it does not know', () => {
  const { args } = contract['vocabularies.rename']
  expect(args.parse({ id: 3, label: 'Swab', more: 1 })).toEqual({ id: 3, label: 'Swab' })
  for (const bad of [undefined, { id: 3 }, { id: 'três', label: 'Swab' }])
    expect(args.safeParse(bad).success).toBe(false)
})

it('still announces every capability that a released client reads', () => {
  const released =
    `admin backups checklists content deposit exports imports inbox laboratory-admin logout map me
    password-reset records sign-up-templates storage surveillance taxonomy vocabularies`.split(/\s+/)
  expect(endpoints.map(([, { capability }]) => capability)).toEqual(expect.arrayContaining(released))
})
