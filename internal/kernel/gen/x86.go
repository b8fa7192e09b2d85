package main

import (
	"fmt"
	"strconv"
	"strings"
)

// x86 emits AVX2 with FMA, or AVX-512 F, DQ, BW and VL.
type x86 struct {
	*function
	bytes  int  // in one vector
	avx512 bool // it has mask registers, and instructions that AVX2 lacks
}

func newAVX2(f *function) target {
	return target{f, x86{function: f, bytes: 32}, traits{
		bytes: 32, registers: 16, indexes: true, prefetches: true,
		tileHeights: []int{8, 6, 4, 1, 1, 1, 1}, lowHeights: []int{5, 4, 2, 1},
		unrolls: true, slowMasks: true, slowStores: true,
	}}
}

func newAVX512(f *function) target {
	return target{f, x86{function: f, bytes: 64, avx512: true}, traits{
		bytes: 64, registers: 32, indexes: true, prefetches: true,
		tileHeights: []int{12, 12, 8, 6}, lowHeights: []int{8, 4, 2, 1},
	}}
}

// narrowed returns the target with vectors of at most 32 bytes.
func (t target) narrowed() target {
	if t.bytes > 32 {
		return newAVX2(t.function)
	}
	return t
}

func x86Registers(vectors int) map[class][]string {
	return map[class][]string{
		integerClass: strings.Fields("AX CX DX BX SI DI R8 R9 R10 R11 R12 R13 R14 R15 BP"),
		vectorClass:  numbers(vectors),
		maskClass:    strings.Fields("K1 K2 K3 K4 K5 K6 K7"), // K0 cannot mask
	}
}

func numbers(count int) (names []string) {
	for i := range count {
		names = append(names, strconv.Itoa(i))
	}
	return names
}

func (m x86) finish() {
	m.emit("VZEROUPPER")
	m.emit("RET")
}

// spell writes a scalar as Go's assembler does, on either architecture.
func spell(x scalar) operand {
	switch x := x.(type) {
	case *register:
		return text("%s", x)
	case immediate:
		return text(fmt.Sprint("$", x))
	}
	switch a := x.(address); {
	case a.argument != "":
		return text(fmt.Sprintf("%s+%d(FP)", a.argument, a.offset))
	case a.index != nil:
		return text(fmt.Sprintf("%d(%%s)(%%s*%d)", a.offset, a.scale), a.base, a.index)
	default:
		return text(fmt.Sprintf("%d(%%s)", a.offset), a.base)
	}
}

func (m x86) integer(x scalar) *register {
	r := newInteger()
	if _, ok := x.(*register); ok {
		m.emitCopy("MOVQ", spell(x), spell(r))
	} else {
		m.emit("MOVQ", spell(x), spell(r))
	}
	return r
}

func (m x86) pointer(at address) *register { return m.addressOf(spell(at)) }

func (m x86) dataPointer(offset int) *register { return m.addressOf(m.datum(offset)) }

func (m x86) addressOf(place operand) *register {
	r := newInteger()
	m.emit("LEAQ", place, spell(r))
	return r
}

func (m x86) datum(offset int) operand { return text(fmt.Sprintf("%s+%d(SB)", m.dataSymbol(), offset)) }

func (m x86) storeInteger(at address, r *register) { m.emit("MOVQ", spell(r), spell(at)) }

var x86IntegerOperations = map[operation]string{plus: "ADDQ", minus: "SUBQ", and: "ANDQ", xor: "XORQ"}

func (m x86) update(r *register, op operation, x scalar) {
	m.emit(x86IntegerOperations[op], spell(x), spell(r))
}

var x86Jumps = map[condition]string{below: "JLT", equal: "JEQ", atLeast: "JGE", above: "JGT", sharesBit: "JNE"}

func (m x86) jump(to label) { m.emitJump("JMP", to) }

func (m x86) jumpIf(r *register, c condition, x scalar, to label) {
	if c == sharesBit {
		m.emit("TESTQ", spell(x), spell(r))
	} else {
		m.emit("CMPQ", spell(r), spell(x))
	}
	m.emitJump(x86Jumps[c], to)
}

func (m x86) countDown(r *register, n int, c condition, to label) {
	m.update(r, minus, immediate(n))
	m.emitJump(x86Jumps[c], to)
}

// rows saves registers: with the stride and three times it, one pointer reaches five rows.
func (m x86) rows(first, stride *register, count int) (rows []address, move func(by scalar)) {
	triple := m.pointer(at(stride).indexed(stride, 2))
	pointers := []*register{m.integer(first)}
	for {
		row := at(pointers[len(pointers)-1])
		rows = append(rows, row,
			row.indexed(stride, 1), row.indexed(stride, 2), row.indexed(triple, 1), row.indexed(stride, 4))
		if len(rows) >= count {
			break
		}
		next := m.pointer(row.indexed(stride, 4))
		m.update(next, plus, stride)
		pointers = append(pointers, next)
	}
	return rows[:count], func(by scalar) {
		for _, pointer := range pointers {
			m.update(pointer, plus, by)
		}
	}
}
