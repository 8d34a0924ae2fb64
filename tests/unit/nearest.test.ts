import fc from 'fast-check'
import { expect, it } from 'vitest'
import { didYouMean, editDistance, nearest } from '../../electron/domain/nearest.ts'

it.each([
  ['rotundus', 'rotundus', 0],
  ['rotundus', 'rotudnus', 1],
  ['rotundus', 'rotundos', 1],
  ['kitten', 'sitting', 3],
  ['', 'abc', 3],
])('counts the slips from %j to %j', (a, b, slips) => {
  expect(editDistance(a, b)).toBe(slips)
})

it('gives the same distance when it may give up early', () => {
  const word = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 9 })
  fc.assert(
    fc.property(word, word, fc.nat(4), (a, b, max) => {
      expect(editDistance(a, b, max)).toBe(Math.min(editDistance(b, a), max + 1))
    }),
    { seed: 1 },
  )
})

it('offers near names closest first, and nothing for a distant one', () => {
  const names = ['Itapeva', 'Itapevi', 'Itápolis', 'Santos']
  expect(nearest('ITAPEVI', names)).toEqual(['Itapevi', 'Itapeva'])
  expect(nearest('Manaus', names)).toEqual([])
})

it('words the suggestions', () => {
  expect(didYouMean([])).toBe('')
  expect(didYouMean(['A', 'B', 'C'])).toBe(' Você quis dizer "A", "B" ou "C"?')
})
