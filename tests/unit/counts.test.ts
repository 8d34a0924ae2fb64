import { expect, test } from 'vitest'
import { formatCount } from '../../electron/domain/counts.ts'

test.each([
  [0, '0'],
  [999, '999'],
  [1000, '1.000'],
  [1_000_000, '1.000.000'],
  [-1234, '-1.234'],
  [1234.5, '1.234,5'],
])('%d is written as %s', (count, text) => expect(formatCount(count)).toBe(text))
