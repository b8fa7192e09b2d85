package main

import (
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
	const measured, added = "dots *[4]float64, next, later *[4]*float32, x *float64, skip int", "sum *float64, rows *[4]*float32, weights *[4]float64"
	const both = "func(" + added + ", " + measured + ", n int)"
	addAndMeasure := func(t target) { t.pass(t.measuring(), t.adding(), t.fetching()) }
	return []kernel{
		{"measure", "func(" + measured + ", n int)", func(t target) { t.pass(t.measuring(), t.fetching()) }},
		{"addRows", "func(" + added + ", n int)", func(t target) { t.pass(t.adding()) }},
		{"addAndMeasure", both, addAndMeasure},
		{"addAndMeasureNarrow", both, func(t target) { t.bytes = 32; addAndMeasure(t) }},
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

func (t target) pass(jobs ...job) {
	t.countUp("octet", t.argument("n"), octet, func(index reg.Register) {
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
func (t target) fetching() job {
	rows, skip := t.rowsOf("later"), t.argument("skip")
	return job{func(index reg.Register, v int) {
		if v == 0 {
			t.TESTQ(index, skip)
			t.JNE(operand.LabelRef("fetched"))
			for _, row := range rows {
				t.PREFETCHT0(row.Idx(index, 4))
			}
			t.Label("fetched")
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

// measuring takes the inner products of the next rows with x.
func (t target) measuring() job {
	load, x := t.rowLoader("next"), operand.Mem{Base: t.integer("x")}
	var sums [quad]value
	for r := range sums {
		sums[r] = t.zeroed(t.perOctet())
	}
	return job{func(index reg.Register, v int) {
		point := t.vector()
		t.VMOVUPD(x.Idx(index, 8).Offset(v*t.bytes), point)
		for r, sum := range sums {
			t.VFMADD231PD(point, load(r, index, v), sum[v])
		}
	}, func() {
		dots := operand.Mem{Base: t.integer("dots")}
		for r, sum := range sums {
			t.VMOVSD(t.foldLanes(sum), dots.Offset(8*r))
		}
	}}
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
