import { app, Menu, shell, type BrowserWindow, type MenuItemConstructorOptions as Item } from 'electron'
import type { Desktop } from './desktop.ts'
import { logFile } from './log.ts'

const SEPARATOR: Item = { type: 'separator' }
const CLIPBOARD_ITEMS: Item[] = [
  { role: 'cut', label: 'Recortar' },
  { role: 'copy', label: 'Copiar' },
  { role: 'paste', label: 'Colar' },
  { role: 'selectAll', label: 'Selecionar tudo' },
]

export function installMenu(desktop: Desktop): void {
  const page = (label: string, path: string, accelerator?: string): Item => ({
    label,
    accelerator,
    click: () => desktop.emit('app.navigate', path),
  })
  const developerItems: Item[] = app.isPackaged
    ? []
    : [SEPARATOR, { role: 'toggleDevTools', label: 'Ferramentas de desenvolvimento' }]

  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      {
        label: '&Arquivo',
        submenu: [
          page('Configurações', '/configuracoes', 'CmdOrCtrl+,'),
          SEPARATOR,
          { label: 'Bloquear', accelerator: 'CmdOrCtrl+L', click: () => desktop.session.lock() },
          SEPARATOR,
          {
            label: 'Fechar o BIONABIO',
            accelerator: 'CmdOrCtrl+Q',
            click: () => void desktop.sharing.quit(),
          },
        ],
      },
      {
        label: '&Editar',
        submenu: [
          { role: 'undo', label: 'Desfazer' },
          { role: 'redo', label: 'Refazer' },
          SEPARATOR,
          ...CLIPBOARD_ITEMS,
        ],
      },
      {
        label: 'E&xibir',
        submenu: [
          { role: 'zoomIn', label: 'Aumentar zoom' },
          { role: 'zoomOut', label: 'Diminuir zoom' },
          { role: 'resetZoom', label: 'Tamanho original' },
          SEPARATOR,
          { role: 'togglefullscreen', label: 'Tela cheia' },
          ...developerItems,
        ],
      },
      {
        label: '&Ir',
        submenu: [
          page('Início', '/'),
          page('Banco de Amostras', '/registros', 'CmdOrCtrl+1'),
          page('Depósito', '/hospedeiro', 'CmdOrCtrl+2'),
          page('Laboratórios', '/laboratorios', 'CmdOrCtrl+3'),
        ],
      },
      {
        label: 'Aj&uda',
        submenu: [
          page('Guias e Apoio', '/tutoriais', 'F1'),
          {
            label: 'Mostrar o arquivo de log',
            click: () => shell.showItemInFolder(logFile(desktop.dataFolder)),
          },
          SEPARATOR,
          page('Sobre o BIONABIO', '/sobre'),
        ],
      },
    ]),
  )
}

export function attachContextMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    const items = CLIPBOARD_ITEMS.filter(({ role }) => isEditable || (selectionText && role === 'copy'))
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window })
  })
}
