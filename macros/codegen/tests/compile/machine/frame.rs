//! One call of one function: its statements and its expressions.

use std::ops::ControlFlow;

use naga::{Arena, Block, Expression as E, Function, Handle, ImageQuery, Statement, TypeInner};

use super::value::Value::{self, List, Pointer, Resource, U32};
use super::value::each;
use super::{Memory, math};

pub(super) struct Frame<'a> {
    module: &'a naga::Module,
    memory: &'a mut Memory,
    expressions: &'a Arena<E>,
    values: Vec<Option<Value>>,
    arguments: Vec<Value>,
    first_local: usize,
}

impl<'a> Frame<'a> {
    pub(super) fn run(
        module: &'a naga::Module,
        memory: &'a mut Memory,
        function: &'a Function,
        arguments: Vec<Value>,
    ) -> Option<Value> {
        let mut frame = Self {
            module,
            first_local: memory.variables.len(),
            memory,
            expressions: &function.expressions,
            values: vec![None; function.expressions.len()],
            arguments,
        };
        for (_, local) in function.local_variables.iter() {
            let value = local
                .init
                .map_or_else(|| frame.zero(local.ty), |init| frame.get(init));
            frame.memory.variables.push(value);
        }
        let result = frame.block(&function.body).break_value().flatten();
        frame.memory.variables.truncate(frame.first_local);
        result
    }

    fn block(&mut self, block: &Block) -> ControlFlow<Option<Value>> {
        for statement in block {
            match *statement {
                Statement::Emit(ref range) => {
                    for handle in range.clone() {
                        if let E::Load { pointer } = self.expressions[handle] {
                            let pointer = self.get(pointer);
                            self.values[handle.index()] = Some(self.memory.load(&pointer));
                        } else {
                            self.values[handle.index()] = Some(self.get(handle));
                        }
                    }
                }
                Statement::Block(ref inner) => self.block(inner)?,
                Statement::If {
                    condition,
                    ref accept,
                    ref reject,
                } => {
                    self.block(if self.get(condition).word() == 1 {
                        accept
                    } else {
                        reject
                    })?;
                }
                Statement::Return { value } => ControlFlow::Break(value.map(|v| self.get(v)))?,
                Statement::Store { pointer, value } => {
                    let pointer = self.get(pointer);
                    let value = self.get(value);
                    *self.memory.at(&pointer) = value;
                }
                Statement::Call {
                    function,
                    ref arguments,
                    result,
                } => {
                    let arguments = arguments.iter().map(|&a| self.get(a)).collect();
                    let function = &self.module.functions[function];
                    let value = Frame::run(self.module, self.memory, function, arguments);
                    if let Some(result) = result {
                        self.values[result.index()] = value;
                    }
                }
                _ => panic!("the machine has no {statement:?}"),
            }
        }
        ControlFlow::Continue(())
    }

    fn get(&self, handle: Handle<E>) -> Value {
        (self.values[handle.index()].clone())
            .unwrap_or_else(|| self.evaluate(&self.expressions[handle], &|h| self.get(h)))
    }

    fn constant(&self, handle: Handle<E>) -> Value {
        self.evaluate(&self.module.global_expressions[handle], &|h| {
            self.constant(h)
        })
    }

    fn zero(&self, ty: Handle<naga::Type>) -> Value {
        Value::from_bits(self.module, ty, 0, &mut || 0)
    }

    fn evaluate(&self, expression: &E, get: &dyn Fn(Handle<E>) -> Value) -> Value {
        let element = |base, index: usize| match get(base) {
            Pointer(variable, path) => Pointer(variable, [&path[..], &[index]].concat()),
            value => value.items()[index].clone(),
        };
        match *expression {
            E::Literal(literal) => Value::of(literal),
            E::Constant(constant) => self.constant(self.module.constants[constant].init),
            E::ZeroValue(ty) => self.zero(ty),
            E::Compose { ty, ref components } => {
                let parts = components.iter().map(|&c| get(c));
                List(match self.module.types[ty].inner {
                    TypeInner::Vector { .. } => parts.flat_map(|p| p.items().to_vec()).collect(),
                    _ => parts.collect(),
                })
            }
            E::Access { base, index } => element(base, get(index).word() as usize),
            E::AccessIndex { base, index } => element(base, index as usize),
            E::Splat { size, value } => List(vec![get(value); size as usize]),
            E::Swizzle {
                size,
                vector,
                pattern,
            } => {
                let picked = pattern[..size as usize].iter();
                List(picked.map(|&c| element(vector, c as usize)).collect())
            }
            E::FunctionArgument(index) => self.arguments[index as usize].clone(),
            E::GlobalVariable(global) => match self.module.global_variables[global].space {
                naga::AddressSpace::Handle => Resource(global.index()),
                _ => Pointer(global.index(), Vec::new()),
            },
            E::LocalVariable(local) => Pointer(self.first_local + local.index(), Vec::new()),
            E::ImageLoad {
                image, coordinate, ..
            } => self.memory.texel(&get(image), &get(coordinate).bits()),
            E::ImageQuery {
                image,
                query: ImageQuery::NumLevels,
            } => U32(self.memory.count(&get(image)).levels),
            E::ImageQuery {
                image,
                query: ImageQuery::NumSamples,
            } => U32(self.memory.count(&get(image)).samples),
            E::ArrayLength(array) => {
                let Pointer(variable, _) = get(array) else {
                    panic!("an array's length is asked of a pointer");
                };
                U32(self.memory.variables[variable].items().len() as u32)
            }
            E::Unary { op, expr } => each(&[get(expr)], |v| math::unary(op, &v[0])),
            E::Binary { op, left, right } => {
                each(&[get(left), get(right)], |v| math::binary(op, &v[0], &v[1]))
            }
            E::Select {
                condition,
                accept,
                reject,
            } => each(&[reject, accept, condition].map(get), |v| {
                v[v[2].word() as usize].clone()
            }),
            E::Math {
                fun,
                arg,
                arg1,
                arg2,
                arg3,
            } => {
                let arguments = [Some(arg), arg1, arg2, arg3].into_iter().flatten();
                math::call(fun, &arguments.map(get).collect::<Vec<_>>())
            }
            E::As { expr, target } => each(&[get(expr)], |v| math::convert(&v[0], target)),
            E::Bitcast { expr, ty } => {
                let target = self.module.types[ty].inner.scalar().unwrap();
                each(&[get(expr)], |v| Value::scalar(target, v[0].word()))
            }
            _ => panic!("the machine has no {expression:?}"),
        }
    }
}
