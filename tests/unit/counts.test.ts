import { expect, test } from 'vitest'
import { formatCount } from '../../electron/domain/counts.ts'

test.each([0, 7, 999, 1000, 12_345, 100_000, 1_000_000, -1234, -123, 1234.5, 2 ** 60])(
  '%d is written as pt-BR writes it',
  (count) => expect(formatCount(count)).toBe(count.toLocaleString('pt-BR')),
)
