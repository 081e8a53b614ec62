// Turns the cells that the server laid out into SVG paths. Lines only ever run down or sideways,
// so every corner bends the way its line travels, and a branch cannot be taken for a join.
import type { Cell, GraphRow, Highlight } from '../model'

/** Stroke is all the lines of a row that share a highlight. */
export interface Stroke {
  light: Highlight
  path: string
}

export const trunkX = 23
export const nodeRadius = 7
const laneWidth = 20
const bend = laneWidth / 2
/** clearance is the gap that a horizontal line leaves on each side of one that it crosses. */
const clearance = 3
/** Lit lines are painted last, so that they lie on top where lines meet. */
const paintOrder: Highlight[] = ['dimmed', 'plain', 'downstream', 'upstream', 'selected']

export const laneX = (lane: number): number => trunkX + 24 + lane * laneWidth

/** gutterWidth is the room that the trunk and the lanes take. */
export const gutterWidth = (lanes: number): number => laneX(Math.max(lanes, 1) - 1) + bend + 4

const turns = (cell: Cell): boolean => !cell.cross && Boolean(cell.left ?? cell.right)

/** rowHeight gives a link row room only if a line bends in it. */
export function rowHeight(row: GraphRow, taskHeight: number): number {
  if (row.kind === 'link') return row.cells?.some(turns) ? 12 : 1
  return row.kind === 'task' ? taskHeight : taskHeight + 12
}

/** sinkOf finds the lane that a row's horizontal lines run into: its task, a fork's new line, or a join. */
function sinkOf(row: GraphRow, cells: Cell[]): number {
  if (row.kind === 'task') return row.lane
  const fork = cells.findIndex((cell) => turns(cell) && cell.down && !cell.up)
  return fork >= 0 ? fork : cells.findIndex((cell) => turns(cell) && cell.down)
}

/** strokes draws the prerequisite lines of a row. */
export function strokes(row: GraphRow, height: number): Stroke[] {
  const paths = new Map<Highlight, string>()
  const draw = (light: Highlight | undefined, path: string): void => {
    if (light) paths.set(light, (paths.get(light) ?? '') + path)
  }
  const cells = row.cells ?? []
  const sink = sinkOf(row, cells)
  const y = height / 2
  const rise = Math.min(bend, y)

  cells.forEach((cell, lane) => {
    const x = laneX(lane)
    const sides = [[cell.left, -1], [cell.right, 1]] as const
    const vertical = (changeAt: number): void => {
      if (cell.up === cell.down) return draw(cell.up, `M${x} 0V${height}`)
      draw(cell.up, `M${x} 0V${changeAt}`)
      draw(cell.down, `M${x} ${changeAt}V${height}`)
    }

    if (row.kind === 'task' && lane === sink) {
      draw(cell.up, `M${x} 0V${y - nodeRadius}`)
      draw(cell.down, `M${x} ${y + nodeRadius}V${height}`)
      for (const [light, side] of sides) draw(light, `M${x + side * bend} ${y}H${x + side * nodeRadius}`)
    } else if (!turns(cell)) {
      vertical(y)
      for (const [light, side] of sides) draw(light, `M${x + side * bend} ${y}H${x + side * clearance}`)
    } else if (lane === sink) {
      vertical(y + rise)
      for (const [light, side] of sides) draw(light, `M${x + side * bend} ${y}Q${x} ${y} ${x} ${y + rise}`)
    } else {
      const toward = lane < sink ? 1 : -1
      const [arriving, leaving] = lane < sink ? [cell.left, cell.right] : [cell.right, cell.left]
      vertical(y - rise)
      draw(arriving, `M${x - toward * bend} ${y}H${x + toward * bend}`)
      // A branch is lit only if both the line that it leaves and the line that it becomes are.
      const branch = cell.up === 'dimmed' ? cell.up : leaving
      if (cell.up) draw(branch, `M${x} ${y - rise}Q${x} ${y} ${x + toward * bend} ${y}`)
    }
  })
  return paintOrder.flatMap((light) => {
    const path = paths.get(light)
    return path ? [{ light, path }] : []
  })
}

/** mergePath runs from a task into the trunk, under the lanes between them. */
export function mergePath(row: GraphRow, height: number): string {
  const y = height / 2
  let path = `M${laneX(row.lane) - nodeRadius} ${y}`
  for (let lane = row.lane - 1; lane >= 0; lane--) {
    if (row.cells?.[lane]?.up) path += `H${laneX(lane) + clearance}M${laneX(lane) - clearance} ${y}`
  }
  const reach = 14
  return `${path}H${trunkX + reach}Q${trunkX} ${y} ${trunkX} ${y + reach}`
}
