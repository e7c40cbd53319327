// Calls an author's function. `function/wire.rs` describes the bytes.
//
// This shares its package with the author's code, so even its imports have names of their own.

package main

import (
	judgeMath "math"
	judgeOs "os"
	judgeReflect "reflect"
	judgeRuntime "runtime"
	judgeStrings "strings"
)

// The generated code holds the author's types against these.
type (
	judgeInt interface {
		~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
	}
	judgeFloat  interface{ ~float32 | ~float64 }
	judgeBool   interface{ ~bool }
	judgeChar   interface{ ~uint8 | ~int32 | ~string }
	judgeString interface{ ~string }
	judgeAny    interface{}
)

type judgeValue = judgeReflect.Value

type judgeSession struct {
	unread    []byte
	callsLeft int
	// Of the current call.
	target, name string
	changed      int
	reply        []byte
	results      *judgeOs.File
}

func judgeFail(why string) {
	println(why)
	judgeOs.Exit(1)
}

func judgeRequireFit(fits bool) {
	if !fits {
		judgeFail("an argument does not fit the type of its parameter")
	}
}

func judgeStart() *judgeSession {
	room := int64(1 << 12)
	if file, err := judgeOs.Stdin.Stat(); err == nil {
		room += file.Size()
	}
	request := make([]byte, room)
	size := 0
	for {
		count, err := judgeOs.Stdin.Read(request[size:])
		if size += count; err != nil {
			break
		}
		if size == len(request) {
			request = append(request, make([]byte, size)...)
		}
	}
	results, err := judgeOs.Create("result")
	if err != nil || size < 4 {
		judgeFail("the arguments cannot be read, or the result cannot be written")
	}
	session := &judgeSession{unread: request[:size], results: results}
	session.callsLeft = session.count()
	return session
}

// Prints a panic as Go does, but with the author's frames alone.
func judgeReportPanic() {
	cause := recover()
	if cause == nil {
		return
	}
	callers := make([]uintptr, 64)
	frames := judgeRuntime.CallersFrames(callers[:judgeRuntime.Callers(2, callers)])
	switch cause := cause.(type) {
	case error:
		println("panic:", cause.Error())
	case string:
		println("panic:", cause)
	case int:
		println("panic:", cause)
	default:
		println("panic: a value of type", judgeReflect.TypeOf(cause).String())
	}
	for more := true; more; {
		var frame judgeRuntime.Frame
		frame, more = frames.Next()
		isOwn := judgeStrings.HasPrefix(frame.Function, "main.")
		if isOwn && !judgeStrings.Contains(frame.File, "judge_driver") {
			print(frame.Function, "\n\t", frame.File, ":", frame.Line, "\n")
		}
	}
	judgeOs.Exit(2)
}

// Stops at the call's arguments.
func (s *judgeSession) nextCall() bool {
	if s.callsLeft == 0 {
		return false
	}
	s.callsLeft--
	s.target, s.name = s.taggedText(), s.taggedText()
	s.tag()
	s.changed = int(s.integer())
	return true
}

// Calls the function, and writes its answer. A constructor's result is only returned.
func (s *judgeSession) call(function interface{}) interface{} {
	callee := judgeReflect.ValueOf(function)
	s.tag()
	arguments := make([]judgeValue, s.count())
	for place := range arguments {
		arguments[place] = judgeReflect.New(callee.Type().In(place)).Elem()
		s.read(arguments[place], s.tag())
	}
	returned := callee.Call(arguments)
	var made interface{}
	s.reply = s.reply[:0]
	if s.target == "new" {
		made, returned = returned[0].Interface(), nil
	}
	if len(returned) == 0 {
		s.reply = append(s.reply, 'n')
	} else {
		s.write(returned[0])
	}
	if s.changed >= 0 {
		s.write(arguments[s.changed])
	}
	s.results.Write(s.reply)
	return made
}

func (s *judgeSession) take(count int) []byte {
	taken := s.unread[:count]
	s.unread = s.unread[count:]
	return taken
}

func (s *judgeSession) tag() byte { return s.take(1)[0] }

func judgeLoad32(bytes []byte) uint32 {
	return uint32(bytes[3])<<24 | uint32(bytes[2])<<16 | uint32(bytes[1])<<8 | uint32(bytes[0])
}

func judgeLoad64(bytes []byte) int64 {
	return int64(judgeLoad32(bytes[4:]))<<32 | int64(judgeLoad32(bytes))
}

func (s *judgeSession) count() int     { return int(judgeLoad32(s.take(4))) }
func (s *judgeSession) integer() int64 { return judgeLoad64(s.take(8)) }
func (s *judgeSession) text() string   { return string(s.take(s.count())) }

func (s *judgeSession) taggedText() string {
	s.tag()
	return s.text()
}

func judgeSetInteger(target judgeValue, number int64) {
	switch {
	case target.CanInt():
		target.SetInt(number)
	case target.CanUint():
		target.SetUint(uint64(number))
	case target.CanFloat():
		target.SetFloat(float64(number))
	default:
		judgeRequireFit(target.Kind() == judgeReflect.Bool)
		target.SetBool(number != 0)
	}
}

func (s *judgeSession) read(target judgeValue, tag byte) {
	switch tag {
	case 'i':
		judgeSetInteger(target, s.integer())
	case 't':
		judgeSetInteger(target, 1)
	case 'f':
		judgeSetInteger(target, 0)
	case 'd':
		judgeRequireFit(target.CanFloat())
		target.SetFloat(judgeMath.Float64frombits(uint64(s.integer())))
	case 's':
		s.readText(target)
	case 'I', 'l':
		s.readList(target, tag)
	case 'L':
		s.readLinked(target)
	case 'T':
		s.readTree(target)
	}
}

func (s *judgeSession) readText(target judgeValue) {
	text := judgeReflect.ValueOf(s.text())
	if text.CanConvert(target.Type()) {
		target.Set(text.Convert(target.Type()))
		return
	}
	characters := []rune(text.String())
	judgeRequireFit(len(characters) == 1)
	judgeSetInteger(target, int64(characters[0]))
}

func (s *judgeSession) readList(target judgeValue, tag byte) {
	count := s.count()
	if numbers, isUsual := target.Addr().Interface().(*[]int); isUsual && tag == 'I' {
		list, bytes := make([]int, count), s.take(8*count)
		for place := range list {
			list[place] = int(judgeLoad64(bytes[8*place:]))
		}
		*numbers = list
		return
	}
	if target.Kind() == judgeReflect.Slice {
		target.Set(judgeReflect.MakeSlice(target.Type(), count, count))
	} else {
		judgeRequireFit(target.Kind() == judgeReflect.Array && target.Len() == count)
	}
	for place := 0; place < count; place++ {
		if tag == 'I' {
			judgeSetInteger(target.Index(place), s.integer())
		} else {
			s.read(target.Index(place), s.tag())
		}
	}
}

// The places of a node's fields, or -1. An author's own node may spell them otherwise.
type judgeLayout struct{ value, next, left, right int }

func judgeLayoutOf(pointer judgeValue) judgeLayout {
	layout, node := judgeLayout{-1, -1, -1, -1}, pointer.Type().Elem()
	for place := 0; node.Kind() == judgeReflect.Struct && place < node.NumField(); place++ {
		switch judgeStrings.ToLower(node.Field(place).Name) {
		case "val", "data", "value":
			layout.value = place
		case "next":
			layout.next = place
		case "left":
			layout.left = place
		case "right":
			layout.right = place
		}
	}
	return layout
}

// It can be set even if it is not exported.
func judgeField(node judgeValue, place int) judgeValue {
	judgeRequireFit(place >= 0)
	field := node.Elem().Field(place)
	if field.CanSet() {
		return field
	}
	return judgeReflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

func (s *judgeSession) readNode(link judgeValue, layout judgeLayout) {
	link.Set(judgeReflect.New(link.Type().Elem()))
	judgeSetInteger(judgeField(link, layout.value), s.integer())
}

func (s *judgeSession) readLinked(link judgeValue) {
	layout := judgeLayoutOf(link)
	s.tag()
	for left := s.count(); left > 0; left-- {
		s.readNode(link, layout)
		link = judgeField(link, layout.next)
	}
}

func (s *judgeSession) readTree(root judgeValue) {
	layout, links := judgeLayoutOf(root), []judgeValue{root}
	s.tag()
	for left := s.count(); left > 0; left-- {
		if s.tag() == 'i' {
			s.readNode(links[0], layout)
			links = append(links, judgeField(links[0], layout.left), judgeField(links[0], layout.right))
		}
		if len(links) > 0 {
			links = links[1:]
		}
	}
}

func (s *judgeSession) putCount(tag byte, count int) {
	s.reply = append(s.reply, tag, byte(count), byte(count>>8), byte(count>>16), byte(count>>24))
}

func (s *judgeSession) putBits(bits uint64) {
	s.reply = append(s.reply, byte(bits), byte(bits>>8), byte(bits>>16), byte(bits>>24),
		byte(bits>>32), byte(bits>>40), byte(bits>>48), byte(bits>>56))
}

func (s *judgeSession) putNumber(tag byte, bits uint64) {
	s.reply = append(s.reply, tag)
	s.putBits(bits)
}

func (s *judgeSession) write(value judgeValue) {
	switch kind := value.Kind(); {
	case value.CanInt():
		s.putNumber('i', uint64(value.Int()))
	case value.CanUint():
		s.putNumber('i', value.Uint())
	case value.CanFloat():
		s.putNumber('d', judgeMath.Float64bits(value.Float()))
	case kind == judgeReflect.Bool && value.Bool():
		s.reply = append(s.reply, 't')
	case kind == judgeReflect.Bool:
		s.reply = append(s.reply, 'f')
	case kind == judgeReflect.String:
		s.putCount('s', value.Len())
		s.reply = append(s.reply, value.String()...)
	case kind == judgeReflect.Slice:
		s.writeList(value)
	case kind == judgeReflect.Pointer && judgeLayoutOf(value).left >= 0:
		s.writeTree(value, judgeLayoutOf(value))
	case kind == judgeReflect.Pointer && judgeLayoutOf(value).next >= 0:
		s.writeLinked(value, judgeLayoutOf(value))
	default:
		s.reply = append(s.reply, '?')
		s.write(judgeReflect.ValueOf(value.Type().String()))
	}
}

func (s *judgeSession) writeList(list judgeValue) {
	if numbers, isUsual := list.Interface().([]int); isUsual {
		s.putCount('I', len(numbers))
		// Makes room in one step.
		s.reply = append(s.reply, make([]byte, 8*len(numbers))...)[:len(s.reply)]
		for _, number := range numbers {
			s.putBits(uint64(number))
		}
		return
	}
	s.putCount('l', list.Len())
	for place := 0; place < list.Len(); place++ {
		s.write(list.Index(place))
	}
}

func (s *judgeSession) writeLinked(head judgeValue, layout judgeLayout) {
	count := 0
	for node, slow := head, head; !node.IsNil(); {
		node = judgeField(node, layout.next)
		if count++; count%2 == 0 {
			slow = judgeField(slow, layout.next)
		}
		if node.Pointer() == slow.Pointer() {
			s.reply = append(s.reply, 'c')
			return
		}
	}
	s.putCount('l', count)
	for node := head; !node.IsNil(); node = judgeField(node, layout.next) {
		s.write(judgeField(node, layout.value))
	}
}

func (s *judgeSession) writeTree(root judgeValue, layout judgeLayout) {
	if judgeHasCycle(root, layout, 0, 1) {
		s.reply = append(s.reply, 'c')
		return
	}
	queue := []judgeValue{root}
	for done := 0; done < len(queue); done++ {
		if node := queue[done]; !node.IsNil() {
			queue = append(queue, judgeField(node, layout.left), judgeField(node, layout.right))
		}
	}
	s.putCount('l', len(queue))
	for _, node := range queue {
		if node.IsNil() {
			s.reply = append(s.reply, 'n')
		} else {
			s.write(judgeField(node, layout.value))
		}
	}
}

// Two parents may share a child, so a node is compared only with an ancestor: the last one at a
// depth that is a power of two, as in Brent's algorithm.
func judgeHasCycle(node judgeValue, layout judgeLayout, ancestor uintptr, depth int) bool {
	if node.IsNil() || node.Pointer() == ancestor {
		return !node.IsNil()
	}
	if depth&(depth-1) == 0 {
		ancestor = node.Pointer()
	}
	return judgeHasCycle(judgeField(node, layout.left), layout, ancestor, depth+1) ||
		judgeHasCycle(judgeField(node, layout.right), layout, ancestor, depth+1)
}
