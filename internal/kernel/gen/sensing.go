package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These follow their namesakes in package kernel.
const (
	octet = 8
	quad  = 4
)

// sensingKernels read rows of n float32 measurements, widening them to float64 as they load.
func sensingKernels() []kernel {
	const measured, added = "dots *[4][4]float64, next, later *[4]*float32, x *float64, skip int", "sum *float64, rows *[4]*float32, weights *[4]float64"
	return []kernel{
		{"measure", "func(" + measured + ", n int)", func(t target) { t.pass("octet", t.measuring(0, 1), t.fetching("fetched")) }},
		{"measurePoints", "func(" + measured + ", n int)", measurePoints},
		{"addRows", "func(" + added + ", n int)", func(t target) { t.pass("octet", t.adding()) }},
		{"addAndMeasure", "func(" + added + ", " + measured + ", n int)", func(t target) {
			t.pass("octet", t.measuring(0, 1), t.adding(), t.fetching("fetched"))
		}},
		{"lowerProduct", "func(triangle, u, v []float64, d, stride int)", lowerProduct},
		{"mulHalves", "func(dst, triangle, u []float64, d, stride int)", mulHalves},
	}
}

// perOctet is the number of vectors in an octet of float64.
func (t target) perOctet() int { return octet * 8 / t.bytes }

// A job is one thing that a pass over four rows does.
type job struct {
	step   func(index reg.Register, v int) // handles vector v of the octet at index
	finish func()
}

func (t target) pass(label string, jobs ...job) {
	t.countUp(label, t.argument("n"), octet, func(index reg.Register) {
		for _, j := range jobs {
			for v := range t.perOctet() {
				j.step(index, v)
			}
		}
	})
	for _, j := range jobs {
		j.finish()
	}
}

// rowsOf returns the addresses of the four rows that a parameter points to.
func (t target) rowsOf(param string) (rows [quad]operand.Mem) {
	pointers := operand.Mem{Base: t.integer(param)}
	for r := range rows {
		rows[r].Base = t.GP64()
		t.MOVQ(pointers.Offset(8*r), rows[r].Base)
	}
	return rows
}

// fetching asks for the later rows, so that memory works while we do, at each index that shares no
// bit with skip.
func (t target) fetching(label string) job {
	rows, skip := t.rowsOf("later"), t.argument("skip")
	return job{func(index reg.Register, v int) {
		if v == 0 {
			t.TESTQ(index, skip)
			t.JNE(operand.LabelRef(label))
			for _, row := range rows {
				t.PREFETCHT0(row.Idx(index, 4))
			}
			t.Label(label)
		}
	}, func() {}}
}

// rowLoader returns a function that loads from the four rows that a parameter points to.
func (t target) rowLoader(param string) func(row int, index reg.Register, v int) reg.VecVirtual {
	rows := t.rowsOf(param)
	return func(row int, index reg.Register, v int) reg.VecVirtual {
		out := t.vector()
		t.VCVTPS2PD(rows[row].Idx(index, 4).Offset(v*t.bytes/2), out)
		return out
	}
}

// measuring takes the inner products of the next rows with count points, from first on.
func (t target) measuring(first, count int) job {
	load := t.rowLoader("next")
	points, sums := make([]operand.Mem, count), make([][quad]value, count)
	for p := range points {
		points[p].Base = t.integer("x")
		for range first + p {
			t.LEAQ(points[p].Idx(t.integer("n"), 8), points[p].Base)
		}
		for r := range quad {
			sums[p][r] = t.zeroed(t.perOctet())
		}
	}
	step := func(index reg.Register, v int) {
		x := make(value, count)
		for p := range x {
			x[p] = t.vector()
			t.VMOVUPD(points[p].Idx(index, 8).Offset(v*t.bytes), x[p])
		}
		for r := range quad {
			entries := load(r, index, v)
			for p := range x {
				t.VFMADD231PD(x[p], entries, sums[p][r][v])
			}
		}
	}
	return job{step, func() {
		dots := operand.Mem{Base: t.integer("dots")}
		for p := range sums {
			for r, sum := range sums[p] {
				t.VMOVSD(t.foldLanes(sum), dots.Offset(8*(quad*(first+p)+r)))
			}
		}
	}}
}

// measurePoints takes four points: together on AVX-512, and in turn with AVX2's 16 registers.
func measurePoints(t target) {
	together := 1
	if t.isAVX512() {
		together = quad
	}
	for first := 0; first < quad; first += together {
		t.pass(fmt.Sprint("point", first), t.measuring(first, together), t.fetching(fmt.Sprint("fetched", first)))
	}
}

// adding adds the weighted rows to the sum, in order.
func (t target) adding() job {
	load, sum, at := t.rowLoader("rows"), operand.Mem{Base: t.integer("sum")}, operand.Mem{Base: t.integer("weights")}
	weights := make(value, quad)
	for r := range weights {
		weights[r] = t.vector()
		t.VBROADCASTSD(at.Offset(8*r), weights[r])
	}
	return job{func(index reg.Register, v int) {
		place, total := sum.Idx(index, 8).Offset(v*t.bytes), t.vector()
		t.VMOVUPD(place, total)
		for r, weight := range weights {
			t.VFMADD231PD(load(r, index, v), weight, total)
		}
		t.VMOVUPD(total, place)
	}, func() {}}
}
